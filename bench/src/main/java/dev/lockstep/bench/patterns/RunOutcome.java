package dev.lockstep.bench.patterns;

import dev.lockstep.life.Box;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** How one contender's run of one pattern ended. */
sealed interface RunOutcome {
    /**
     * A run that reached its last generation.
     *
     * @param seconds the time spent stepping
     * @param details null for a program that reports only the population
     */
    record Finished(
            double seconds, BigInteger population, @Nullable Details details) implements RunOutcome {}

    /**
     * What Lockstep reports beside the population.
     *
     * @param box null if no cell is left
     * @param engine the engine and the device in which the run ended
     */
    record Details(long digest, @Nullable Box box, String engine) {}

    /** A run that was stopped at its time limit. */
    record OverLimit(int seconds) implements RunOutcome {}

    /** A run whose program failed. */
    record Failed(String reason) implements RunOutcome {}
}
