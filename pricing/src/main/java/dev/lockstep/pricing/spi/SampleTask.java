package dev.lockstep.pricing.spi;

import java.io.Serializable;

/**
 * A range of one option's samples that is to be simulated. The range consists of blocks, each of which has its own
 * random stream, so it may be divided between any two blocks without changing the merged result.
 */
public interface SampleTask extends Serializable {
    /** Returns the number of blocks. The last one may be incomplete. */
    long blocks();

    /** Returns the work of the whole task, roughly in floating-point additions. */
    double cost();

    /** Returns the {@linkplain #cost cost} of one complete block. */
    double blockCost();

    /** Returns the part that starts after {@code skipped} blocks and has at most {@code blocks} blocks. */
    SampleTask part(long skipped, long blocks);
}
