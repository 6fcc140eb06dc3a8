package dev.lockstep.life.census;

import dev.lockstep.life.analysis.AshProver;
import dev.lockstep.life.analysis.EngineRun;
import dev.lockstep.life.analysis.Outcome;
import dev.lockstep.life.analysis.RunFactory;
import dev.lockstep.life.analysis.RunningPattern;
import dev.lockstep.life.analysis.StabilityDetector;
import java.util.Optional;

/** Runs soups on the general engines, which have no edge and take no ship off. One thread uses it at a time. */
public final class GeneralSoupRunner {
    private final CensusContext culture;
    private final AshProver reader;

    public GeneralSoupRunner(CensusContext culture) {
        this.culture = culture;
        reader = new AshProver(culture.table());
    }

    public SoupResults count(BatchRange batch, long[] soups, SoupCounter.Order order) {
        RunFactory engines = culture.engines(order.monitor());
        SoupGenerator maker = batch.maker();
        var finds = new SoupResults();
        for (long soup : soups) {
            var watch = new StabilityDetector(Optional.of(reader), engines, 0, CensusContext.LIMITS);
            try (EngineRun run = engines.open(maker.shape(soup).toCells(), 0)) {
                Outcome fate = watch.observe(run, false);
                finds.add(soup, fate != null ? fate : follow(run, watch), order.leastLifespan());
            }
        }
        return finds;
    }

    /** Goes on with a run that the watch has seen as it is now. */
    public static Outcome follow(EngineRun run, StabilityDetector watch) {
        while (true) {
            run.advance(RunningPattern.STRIDE);
            Outcome fate = watch.observe(run, false);
            if (fate != null) {
                return fate;
            }
        }
    }
}
