package dev.lockstep.pricing.engine;

import dev.lockstep.pricing.program.Routine;

/** A range of an option's samples, which starts where a block does. */
public record Job(Routine routine, long first, long end) {
    public long firstBlock() {
        return first / routine.blockSize();
    }

    public long blocks() {
        return Math.ceilDiv(end - first, routine.blockSize());
    }

    /** So many of its blocks, or as many as there are, after skipping some. */
    public Job part(long skipped, long blocks) {
        long from = first + skipped * routine.blockSize();
        return new Job(routine, from, blocks < blocks() - skipped ? from + blocks * routine.blockSize() : end);
    }

    public double cost() {
        return (double) (end - first) * routine.cost();
    }
}
