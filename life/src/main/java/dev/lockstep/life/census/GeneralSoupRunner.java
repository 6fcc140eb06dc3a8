package dev.lockstep.life.census;

import dev.lockstep.life.analysis.AshProver;
import dev.lockstep.life.analysis.EngineRun;
import dev.lockstep.life.analysis.Outcome;
import dev.lockstep.life.analysis.RunFactory;
import dev.lockstep.life.analysis.RunningPattern;
import dev.lockstep.life.analysis.StabilityDetector;
import java.util.Optional;

/**
 * Runs soups on the general engines, which have no size limit and no special handling of spaceships. They verify the
 * census's own boards, and finish the soups that outgrow those. One thread uses it at a time.
 */
public final class GeneralSoupRunner {
    private final CensusContext context;
    private final AshProver prover;

    public GeneralSoupRunner(CensusContext context) {
        this.context = context;
        prover = new AshProver(context.table());
    }

    public SoupResults count(SoupBatch batch, long[] soups, SoupCounter.Request request) {
        RunFactory runFactory = context.runFactory(request.monitor());
        SoupGenerator generator = batch.generator();
        var results = new SoupResults();
        for (long soup : soups) {
            var detector = new StabilityDetector(Optional.of(prover), runFactory, 0, CensusContext.LIMITS);
            try (EngineRun run = runFactory.open(generator.shape(soup).toCells(), 0)) {
                Outcome outcome = detector.observe(run, false);
                results.add(soup, outcome != null ? outcome : runToOutcome(run, detector), request.minLifespan());
            }
        }
        return results;
    }

    /** Steps a run until its outcome is known. The detector must already have observed the run's current generation. */
    public static Outcome runToOutcome(EngineRun run, StabilityDetector detector) {
        while (true) {
            run.advance(RunningPattern.CHECK_INTERVAL);
            Outcome outcome = detector.observe(run, false);
            if (outcome != null) {
                return outcome;
            }
        }
    }
}
