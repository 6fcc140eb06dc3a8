package dev.lockstep.life.engine.sparse.cpu;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * The stripes of every tile that one pass must step.
 *
 * <p>Threads add stripes without locks or atomic instructions. A tile has eight bytes, and its awake stripes are their
 * union. The threads that may write a byte at the same time all write the same value.
 */
final class AwakeStripes {
    /** The byte that {@link #add} writes. Bytes 0 to 4 are written on behalf of a tile's neighbours. */
    private static final int SHARED_BYTE = 5;

    private static final VarHandle EIGHT_BYTES =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());

    private byte[] bytes = {};

    void grow(int tiles) {
        bytes = Arrays.copyOf(bytes, Long.BYTES * tiles);
    }

    /** Wakes stripes of a tile on behalf of the tile that has it as its neighbour in the given direction. */
    void addFromNeighbour(int tile, int direction, int stripes) {
        // The three tiles above a tile can wake only its first stripe, so they share a byte. So do the three below.
        bytes[Long.BYTES * tile + Math.min(Math.max(direction - 2, 0), 4)] = (byte) stripes;
    }

    /** Wakes stripes of a tile. During a pass, they must be all of its stripes. */
    void add(int tile, int stripes) {
        bytes[Long.BYTES * tile + SHARED_BYTE] |= (byte) stripes;
    }

    /** Returns a mask of the tiles that are awake, among up to 64 that follow each other. */
    long tiles(int first, int count) {
        long mask = 0;
        for (int i = 0; i < count; i++) {
            mask |= (-word(first + i) >>> (Long.SIZE - 1)) << i;
        }
        return mask;
    }

    boolean isAwake(int tile) {
        return word(tile) != 0;
    }

    /** Returns the awake stripes of a tile, and puts them to sleep. */
    int take(int tile) {
        long word = word(tile);
        EIGHT_BYTES.set(bytes, Long.BYTES * tile, 0L);
        word |= word >>> 32;
        word |= word >>> 16;
        return (int) (word | word >>> 8) & Stripes.ALL;
    }

    void clear() {
        Arrays.fill(bytes, (byte) 0);
    }

    private long word(int tile) {
        return (long) EIGHT_BYTES.get(bytes, Long.BYTES * tile);
    }
}
