package dev.lockstep.life.census.search;

import dev.lockstep.life.analysis.Ash;
import dev.lockstep.life.analysis.AshProver;
import dev.lockstep.life.analysis.Outcome;
import dev.lockstep.life.analysis.RunningPattern;
import dev.lockstep.life.analysis.StabilityDetector;
import dev.lockstep.life.census.CensusContext;
import dev.lockstep.life.census.board.BoardRun;
import dev.lockstep.life.census.soup.SoupLayout;
import dev.lockstep.life.census.soup.SoupSymmetry;
import dev.lockstep.runtime.Monitor;
import java.util.Optional;

/**
 * Refuses a rule whose soups explode or do not settle, by running a few fixed soups before the census starts. As a side
 * effect, the census learns the rule's commonest spaceships from them.
 */
final class ExplosionCheck {
    private static final int SOUPS = 64;
    private static final int MAX_GENERATIONS = 20_000;
    private static final int MAX_POPULATION = 8_000;
    private static final int GROWTH_FROM = 1 << 12;

    /** Larger soups would make the trial slow. */
    private static final int MAX_INFLATIONS = 2;

    private static final int MAX_EXPLODING = 3;
    private static final int MAX_UNRESOLVED = 15;

    private ExplosionCheck() {}

    /** Throws {@link RuleException} if too many of the trial soups reach a limit. They are inflated as the census's are. */
    static void check(CensusContext context, SoupSymmetry symmetry) {
        int inflations = Math.min(symmetry.inflations(), MAX_INFLATIONS);
        var layout = new SoupLayout(new SoupSymmetry("C1", inflations), "probe", false);
        var limits = new StabilityDetector.Limits(MAX_GENERATIONS, MAX_POPULATION << inflations, GROWTH_FROM, 1);
        BoardRun run = context.newBoard();
        Optional<AshProver> prover = Optional.of(context.newProver());
        int exploding = 0;
        int unresolved = 0;
        for (int soup = 0; soup < SOUPS; soup++) {
            var detector = new StabilityDetector(prover, context.runFactory(Monitor.NONE), 0, limits);
            Outcome outcome = outcome(run.start(layout.soup(soup), Monitor.NONE), detector);
            if (outcome instanceof Outcome.Settled(Ash ash)) {
                ash.forEachOrbit(context.ships()::learn);
            }
            if (outcome == Outcome.Unresolved.SIZE_LIMIT && ++exploding > MAX_EXPLODING) {
                throw CensusContext.refusal(
                        context.spec(),
                        "it explodes: " + exploding + " trial soups have grown past " + limits.population() + " cells");
            }
            if (outcome instanceof Outcome.Unresolved && ++unresolved > MAX_UNRESOLVED) {
                throw CensusContext.refusal(
                        context.spec(),
                        "its soups do not settle: " + unresolved + " of " + SOUPS
                                + " trials are still open at generation " + MAX_GENERATIONS);
            }
        }
    }

    private static Outcome outcome(BoardRun run, StabilityDetector detector) {
        Outcome outcome = detector.observe(run, false);
        while (outcome == null) {
            boolean wasQuiet = run.isQuiet();
            run.advance(RunningPattern.CHECK_INTERVAL);
            outcome = detector.observe(run, run.isQuiet() && !wasQuiet);
        }
        return outcome;
    }
}
