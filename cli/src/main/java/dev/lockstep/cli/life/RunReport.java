package dev.lockstep.cli.life;

import dev.lockstep.cli.console.Json;
import dev.lockstep.life.Box;
import dev.lockstep.life.Rule;
import dev.lockstep.life.Universe;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;

/** The state of a universe, for scripts and for people. */
final class RunReport {
    private final Universe universe;
    private final Optional<BigInteger> seed;
    private final BigInteger firstGeneration;

    /** Starts from where the universe is now. */
    RunReport(Universe universe, Optional<BigInteger> seed) {
        this.universe = universe;
        this.seed = seed;
        this.firstGeneration = universe.generation();
    }

    /** The universe at one moment. */
    record State(Json json, String text) {}

    State state() {
        return new State(json(), text());
    }

    private Json json() {
        var json = cells(
                        universe.rule(),
                        universe.generation(),
                        universe.population(),
                        universe.box(),
                        universe.digest())
                .put("engine", universe.engine().toString())
                .put("device", universe.device().toString())
                .put("seconds", seconds())
                .put("reason", universe.reason());
        seed.ifPresent(value -> json.put("seed", value));
        return json;
    }

    /** The fields that describe cells, in every Life command. */
    static Json cells(Rule rule, BigInteger generation, BigInteger population, Optional<Box> box, long digest) {
        return new Json()
                .put("rule", rule.toString())
                .put("generation", generation)
                .put("population", population)
                .put("box", box.map(RunReport::json).orElse(null))
                .put("digest", HexFormat.of().toHexDigits(digest));
    }

    static Json json(Box box) {
        return new Json()
                .put("x", box.x())
                .put("y", box.y())
                .put("width", box.width())
                .put("height", box.height());
    }

    /** The line that comes first, so that the seed is known even if the run is killed. */
    String heading() {
        return "rule " + universe.rule() + seed.map(value -> ", seed " + value).orElse("");
    }

    private String text() {
        String box = universe.box()
                .map(at -> ", box " + at.width() + "x" + at.height() + " at (" + at.x() + ", " + at.y() + ")")
                .orElse("");
        return String.format(
                Locale.ROOT,
                "generation %,d: population %,d%s, digest %016x",
                universe.generation(),
                universe.population(),
                box,
                universe.digest());
    }

    String closing() {
        double generations = universe.generation().subtract(firstGeneration).doubleValue();
        String rate = universe.rule()
                .grid()
                .filter(_ -> generations > 0)
                .map(grid -> grid.width().multiply(grid.height()).doubleValue() * generations / seconds())
                .map(updates -> String.format(Locale.ROOT, ", %.3g cell updates/s", updates))
                .orElse("");
        return String.format(
                Locale.ROOT,
                "%.3f s%s, by the %s engine on %s (%s)",
                seconds(),
                rate,
                universe.engine(),
                universe.device(),
                universe.reason());
    }

    private double seconds() {
        return universe.steppingTime().toNanos() / 1e9;
    }
}
