package dev.lockstep.life.engine.sparse.cpu;

import dev.lockstep.runtime.host.BlockPool;
import java.util.Arrays;

/** Keeps tiles' cells in native memory, for machine code. Each stripe of a plane is one cache line. */
final class NativeTileCells implements TileCells, AutoCloseable {
    private final BlockPool pool;
    private final long empty;
    private long[] addresses = {};

    NativeTileCells(int planes) {
        pool = new BlockPool(planes * Tile.SIDE);
        empty = pool.allocate();
        pool.write(new long[planes * Tile.SIDE], empty);
    }

    /** The address from which a copy is read. */
    long address(int copy) {
        return addresses[copy];
    }

    /** The address at which a copy may be changed. */
    long ownAddress(int copy) {
        if (!isOwn(copy)) {
            addresses[copy] = pool.copyOf(addresses[copy]);
        }
        return addresses[copy];
    }

    /** Throws if the addresses are no longer valid. */
    void requireOpen() {
        pool.requireOpen();
    }

    @Override
    public void grow(int tiles) {
        int had = addresses.length;
        addresses = Arrays.copyOf(addresses, 2 * tiles);
        Arrays.fill(addresses, had, addresses.length, empty);
    }

    @Override
    public long[] read(int copy, long[] buffer) {
        pool.read(addresses[copy], buffer);
        return buffer;
    }

    @Override
    public long[] edit(int copy, long[] buffer) {
        return read(copy, buffer);
    }

    @Override
    public void write(int copy, long[] cells) {
        if (!isOwn(copy)) {
            addresses[copy] = pool.allocate();
        }
        pool.write(cells, addresses[copy]);
    }

    @Override
    public void share(int tile) {
        replace(2 * tile + 1, addresses[2 * tile]);
    }

    @Override
    public void clear(int tile) {
        replace(2 * tile + 1, empty);
        replace(2 * tile, empty);
    }

    private void replace(int copy, long address) {
        if (isOwn(copy)) {
            pool.free(addresses[copy]);
        }
        addresses[copy] = address;
    }

    private boolean isOwn(int copy) {
        return addresses[copy] != empty && addresses[copy] != addresses[copy ^ 1];
    }

    @Override
    public long allocatedCopies() {
        return pool.blocksInUse() - 1;
    }

    @Override
    public void close() {
        pool.close();
    }
}
