package dev.lockstep.life.census.cpu;

import dev.lockstep.life.analysis.Ash;
import dev.lockstep.life.analysis.AshProver;
import dev.lockstep.life.analysis.PopulationHistory;
import dev.lockstep.life.analysis.RunningPattern;
import dev.lockstep.life.analysis.StabilityDetector;
import java.util.Optional;

/** Steps a soup, and tries to prove that it has settled whenever it goes quiet or its population looks periodic. */
final class SettlingCheck {
    /** The number of generations between two samples of the population. Most oscillators have a period that divides it. */
    static final int STEP = 8 * RunningPattern.CHECK_INTERVAL;

    /** The minimum number of samples between two looks at them, and in each look. Both grow with the soup's age. */
    private static final int MIN_SAMPLES = 8;

    private static final int QUIET_HORIZON = 32;

    private final AshProver prover;
    private final PopulationHistory populations = new PopulationHistory();
    private long population;
    private long nextLook;
    private int failures;
    private boolean wasQuiet;

    SettlingCheck(AshProver prover) {
        this.prover = prover;
    }

    void restart() {
        populations.clear();
        population = 0;
        nextLook = MIN_SAMPLES;
        failures = 0;
        wasQuiet = false;
    }

    /** The last sample. */
    long population() {
        return population;
    }

    /** Steps the soup by {@link #STEP} generations, and returns its ash if it is seen to have settled. */
    Optional<Ash> advance(RunningPattern run) {
        run.advance(STEP);
        population = run.population();
        populations.add(population);
        boolean wentQuiet = run.isQuiet() && !wasQuiet;
        wasQuiet = run.isQuiet();
        long horizon = wentQuiet || population == 0 ? QUIET_HORIZON : 0;
        long samples = run.generation() / STEP;
        if (samples >= nextLook) {
            nextLook = samples + Math.max(MIN_SAMPLES, samples / 8);
            long period = (long) STEP * populations.period(Math.max(MIN_SAMPLES, samples / 4), 0);
            if (period > 0) {
                // A shape can come back turned, with the same population, so the horizon grows with the proofs that
                // fail.
                horizon = 2 * period << Math.min(failures++ / 2, 6);
            }
        }
        return horizon == 0
                ? Optional.empty()
                : prover.prove(run, (int) Math.min(horizon, StabilityDetector.MAX_HORIZON));
    }
}
