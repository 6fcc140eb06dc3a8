package dev.lockstep.life.census.search;

import dev.lockstep.life.analysis.Outcome;
import dev.lockstep.life.analysis.StabilityDetector;
import dev.lockstep.life.census.CensusContext;
import dev.lockstep.life.census.SoupGenerator;
import dev.lockstep.life.census.SoupSymmetry;
import dev.lockstep.life.census.cpu.SoupBatch;
import dev.lockstep.life.rule.RuleSpec;
import dev.lockstep.runtime.Monitor;
import java.util.stream.LongStream;

/** Runs the same few soups under any rule, to refuse one whose soups do not settle. They also teach the commonest ships. */
final class ExplosionCheck {
    private static final int SOUPS = 64;
    private static final StabilityDetector.Limits LIMITS =
            new StabilityDetector.Limits(20_000, 8_000, Long.MAX_VALUE, 1 << 12, 1);
    private static final int MOST_EXPLODING = 3;
    private static final int MOST_OPEN = 15;

    private int exploding;
    private int open;

    private ExplosionCheck() {}

    /** Throws {@link RuleException} if the rule fails. */
    static void check(RuleSpec rule, CensusContext culture) {
        var probe = new ExplosionCheck();
        long[] soups = LongStream.range(0, SOUPS).toArray();
        new SoupBatch(culture)
                .run(new SoupGenerator("probe", SoupSymmetry.C1), soups, LIMITS, Monitor.NONE, probe::hear);
        if (probe.exploding > MOST_EXPLODING) {
            throw CensusContext.refusal(
                    rule,
                    "it explodes: " + probe.exploding + " trial soups have grown past " + LIMITS.population()
                            + " cells");
        }
        if (probe.open > MOST_OPEN) {
            throw CensusContext.refusal(
                    rule,
                    "its soups do not settle: " + probe.open + " of " + SOUPS + " trials are still open at generation "
                            + LIMITS.generations());
        }
    }

    private boolean hear(long soup, Outcome fate) {
        exploding += fate == Outcome.Open.OUT_OF_ROOM ? 1 : 0;
        open += fate instanceof Outcome.Open ? 1 : 0;
        return exploding <= MOST_EXPLODING && open <= MOST_OPEN;
    }
}
