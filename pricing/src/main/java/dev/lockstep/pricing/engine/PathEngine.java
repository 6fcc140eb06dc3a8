package dev.lockstep.pricing.engine;

import java.util.List;

/** Simulates samples on one device. */
public interface PathEngine extends AutoCloseable {
    /** The sums of each job. */
    List<ExactSums> run(long seed, List<SampleRange> ranges);

    /** The {@linkplain SampleRange#cost cost} that it should be given at once: enough to be busy, and soon done. */
    double sliceCost();

    /** The blocks that it needs at once to be busy. */
    int sliceBlocks();

    @Override
    default void close() {}
}
