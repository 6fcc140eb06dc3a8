package dev.lockstep.pricing.engine;

import java.util.List;

/** Simulates and sums samples on one device. */
public interface PathEngine extends AutoCloseable {
    /** Simulates the ranges, and returns their sums in the same order. */
    List<ExactSums> run(long seed, List<SampleRange> ranges);

    /** Returns the {@linkplain SampleRange#cost cost} of a call that keeps the device busy and still finishes soon. */
    double sliceCost();

    /** Returns the number of blocks that a call needs to keep the device busy. */
    int sliceBlocks();

    @Override
    default void close() {}
}
