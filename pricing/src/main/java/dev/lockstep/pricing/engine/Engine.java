package dev.lockstep.pricing.engine;

import java.util.List;

/** Simulates samples on one device. */
public interface Engine extends AutoCloseable {
    /** The sums of each job. */
    List<Sums> run(long seed, List<Job> jobs);

    /** The {@linkplain Job#cost cost} that it should be given at once: enough to be busy, and soon done. */
    double appetite();

    /** The blocks that it needs at once to be busy. */
    int width();

    @Override
    default void close() {}
}
