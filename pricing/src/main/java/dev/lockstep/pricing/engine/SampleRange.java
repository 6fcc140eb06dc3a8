package dev.lockstep.pricing.engine;

import dev.lockstep.pricing.program.BoundProgram;
import dev.lockstep.pricing.spi.SampleTask;

/** The samples of one option from {@code first} up to, but not including, {@code end}. It starts at a block's start. */
public record SampleRange(BoundProgram bound, long first, long end) implements SampleTask {
    public long firstBlock() {
        return first / bound.blockSize();
    }

    @Override
    public long blocks() {
        return Math.ceilDiv(end - first, bound.blockSize());
    }

    @Override
    public SampleRange part(long skipped, long blocks) {
        long from = first + skipped * bound.blockSize();
        return new SampleRange(bound, from, blocks < blocks() - skipped ? from + blocks * bound.blockSize() : end);
    }

    @Override
    public double blockCost() {
        return (double) bound.blockSize() * (double) bound.cost();
    }

    @Override
    public double cost() {
        return (double) (end - first) * bound.cost();
    }
}
