package example.life;

import dev.lockstep.life.Analysis;
import dev.lockstep.life.Box;
import dev.lockstep.life.Pattern;
import dev.lockstep.life.Universe;
import dev.lockstep.runtime.Monitor;
import java.io.IOException;
import java.math.BigInteger;

/** Runs the acorn until it settles, and a glider gun for 2^100 generations. */
public class Acorn {
    public static void main(String[] args) throws IOException {
        Pattern acorn = Pattern.parse("bo$3bo$2o2b3o!");
        long lifespan = Analysis.of(acorn).lifespan().orElseThrow();
        System.out.println("The acorn settles at generation " + lifespan);

        try (var universe = Universe.of(acorn)) {
            universe.advance(lifespan);
            Box box = universe.box().orElseThrow();
            System.out.println(
                    "It then has " + universe.population() + " cells in " + box.width() + "x" + box.height());
        }

        try (var universe = Universe.of(Pattern.builtIn("gosper-gun"))) {
            universe.advance(BigInteger.TWO.pow(100), Monitor.NONE);
            System.out.println("The gun reaches " + universe.population() + " cells");
        }
    }
}
