package dev.lockstep.life.engine.sparse.cpu;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;

/** Keeps tiles' cells in arrays, for kernels in bytecode. */
final class HeapTileCells implements TileCells {
    private final long[] empty;
    private final AtomicLong allocated = new AtomicLong();
    private long[][] copies = {};

    HeapTileCells(int planes) {
        empty = new long[planes * Tile.SIDE];
    }

    @Override
    public void grow(int tiles) {
        int had = copies.length;
        copies = Arrays.copyOf(copies, 2 * tiles);
        Arrays.fill(copies, had, copies.length, empty);
    }

    @Override
    public long[] read(int copy, long[] buffer) {
        return copies[copy];
    }

    @Override
    public long[] edit(int copy, long[] buffer) {
        if (!isOwn(copy)) {
            copies[copy] = copies[copy].clone();
            allocated.incrementAndGet();
        }
        return copies[copy];
    }

    /** Does nothing, because the cells were changed in place. */
    @Override
    public void write(int copy, long[] cells) {}

    @Override
    public void share(int tile) {
        replace(2 * tile + 1, copies[2 * tile]);
    }

    @Override
    public void clear(int tile) {
        replace(2 * tile + 1, empty);
        replace(2 * tile, empty);
    }

    private void replace(int copy, long[] cells) {
        if (isOwn(copy)) {
            allocated.decrementAndGet();
        }
        copies[copy] = cells;
    }

    @SuppressWarnings("ReferenceEquality") // It asks whether the memory is shared.
    private boolean isOwn(int copy) {
        return copies[copy] != empty && copies[copy] != copies[copy ^ 1];
    }

    @Override
    public long allocatedCopies() {
        return allocated.get();
    }
}
