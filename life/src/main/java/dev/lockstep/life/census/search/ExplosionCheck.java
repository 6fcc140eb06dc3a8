package dev.lockstep.life.census.search;

import dev.lockstep.life.analysis.Outcome;
import dev.lockstep.life.analysis.StabilityDetector;
import dev.lockstep.life.census.CensusContext;
import dev.lockstep.life.census.SoupGenerator;
import dev.lockstep.life.census.SoupSymmetry;
import dev.lockstep.life.census.cpu.BoardSoupRunner;
import dev.lockstep.life.rule.RuleSpec;
import dev.lockstep.runtime.Monitor;
import java.util.stream.LongStream;

/**
 * Refuses a rule whose soups explode or do not settle, by running a few fixed soups before the census starts. As a side
 * effect, the census learns the rule's commonest spaceships from them.
 */
final class ExplosionCheck {
    private static final int SOUPS = 64;
    private static final StabilityDetector.Limits LIMITS =
            new StabilityDetector.Limits(20_000, 8_000, Long.MAX_VALUE, 1 << 12, 1);
    private static final int MAX_EXPLODING = 3;
    private static final int MAX_UNRESOLVED = 15;

    private int exploding;
    private int unresolved;

    private ExplosionCheck() {}

    /** Throws {@link RuleException} if too many of the trial soups reach a limit. */
    static void check(RuleSpec rule, CensusContext context) {
        var trial = new ExplosionCheck();
        long[] soups = LongStream.range(0, SOUPS).toArray();
        new BoardSoupRunner(context)
                .run(new SoupGenerator("probe", SoupSymmetry.C1), soups, LIMITS, Monitor.NONE, trial::onOutcome);
        if (trial.exploding > MAX_EXPLODING) {
            throw CensusContext.refusal(
                    rule,
                    "it explodes: " + trial.exploding + " trial soups have grown past " + LIMITS.population()
                            + " cells");
        }
        if (trial.unresolved > MAX_UNRESOLVED) {
            throw CensusContext.refusal(
                    rule,
                    "its soups do not settle: " + trial.unresolved + " of " + SOUPS
                            + " trials are still open at generation " + LIMITS.generations());
        }
    }

    private boolean onOutcome(long soup, Outcome outcome) {
        exploding += outcome == Outcome.Unresolved.SIZE_LIMIT ? 1 : 0;
        unresolved += outcome instanceof Outcome.Unresolved ? 1 : 0;
        return exploding <= MAX_EXPLODING && unresolved <= MAX_UNRESOLVED;
    }
}
