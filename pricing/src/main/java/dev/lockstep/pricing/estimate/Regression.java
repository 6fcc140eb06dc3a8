package dev.lockstep.pricing.estimate;

import dev.lockstep.pricing.engine.Job;
import dev.lockstep.pricing.engine.cpu.CpuEngine;
import dev.lockstep.pricing.model.Dynamics;
import dev.lockstep.pricing.payoff.Payoff;
import dev.lockstep.pricing.payoff.StoredPaths;
import dev.lockstep.pricing.payoff.Terms;
import dev.lockstep.pricing.program.Routine;
import dev.lockstep.runtime.Monitor;
import java.util.List;
import java.util.function.DoubleFunction;

/** Simulates and stores the paths that a payoff learns from. It is always done on the CPU. */
public final class Regression {
    /** Of the stored paths of one option. */
    public static final long MAX_BYTES = 64L << 20;

    /** Priced paths never reach this stream. */
    private static final long FIRST_STREAM = 1L << 51;

    private static final int LEAST_PATHS = 1 << 12;
    private static final int MOST_PATHS = 1 << 17;
    private static final int PRICED_PER_STORED = 16;

    private Regression() {}

    /**
     * A payoff that learns, at each shift of the volatility. It learns each time, enough for its bias to stay below the
     * error of so many priced paths.
     */
    static DoubleFunction<Payoff> fitter(
            Terms terms,
            Dynamics dynamics,
            Payoff payoff,
            long pricedPaths,
            long seed,
            CpuEngine engine,
            Monitor monitor) {
        return shift -> {
            var simulation = new Simulation(terms, dynamics, payoff, shift);
            int factors = 1 + simulation.motion.factors().size();
            int values = factors * terms.dates();
            float[][] kept = engine.keep(seed, job(simulation, values, pricedPaths), values);
            return payoff.fitted(terms, dynamics, new StoredPaths(factors, kept, monitor));
        };
    }

    private static Job job(Simulation simulation, int values, long pricedPaths) {
        simulation.onDate(() -> {
            simulation.recorder.keep(simulation.motion.logGrowth(0));
            simulation.motion.factors().forEach(simulation.recorder::keep);
        });
        simulation.run();
        Routine routine = simulation.recorder.finish(List.of(simulation.spotShift), false);
        long wanted = Math.clamp(pricedPaths / PRICED_PER_STORED, LEAST_PATHS, MOST_PATHS);
        long paths = Math.min(wanted, MAX_BYTES / Float.BYTES / values) / Routine.LANES * Routine.LANES;
        long first = FIRST_STREAM * routine.blockSize();
        return new Job(routine, first, first + paths);
    }
}
