package dev.lockstep.life.census;

import dev.lockstep.life.analysis.Fate;
import dev.lockstep.life.analysis.Watch;
import dev.lockstep.life.census.cpu.Rack;
import dev.lockstep.life.rule.RuleSpec;
import dev.lockstep.runtime.Monitor;
import java.util.stream.LongStream;

/** Runs the same few soups under any rule, to refuse one whose soups do not settle. They also teach the commonest ships. */
final class Probe {
    private static final int SOUPS = 64;
    private static final Watch.Limits LIMITS = new Watch.Limits(20_000, 8_000, Long.MAX_VALUE, 1 << 12, 1);
    private static final int MOST_EXPLODING = 3;
    private static final int MOST_OPEN = 15;

    private int exploding;
    private int open;

    private Probe() {}

    /** Throws {@link RuleException} if the rule fails. */
    static void check(RuleSpec rule, Culture culture) {
        var probe = new Probe();
        long[] soups = LongStream.range(0, SOUPS).toArray();
        new Rack(culture).run(new SoupMaker("probe", SoupSymmetry.C1), soups, LIMITS, Monitor.NONE, probe::hear);
        if (probe.exploding > MOST_EXPLODING) {
            throw Culture.refusal(
                    rule,
                    "it explodes: " + probe.exploding + " trial soups have grown past " + LIMITS.population()
                            + " cells");
        }
        if (probe.open > MOST_OPEN) {
            throw Culture.refusal(
                    rule,
                    "its soups do not settle: " + probe.open + " of " + SOUPS + " trials are still open at generation "
                            + LIMITS.generations());
        }
    }

    private boolean hear(long soup, Fate fate) {
        exploding += fate == Fate.Open.OUT_OF_ROOM ? 1 : 0;
        open += fate instanceof Fate.Open ? 1 : 0;
        return exploding <= MOST_EXPLODING && open <= MOST_OPEN;
    }
}
