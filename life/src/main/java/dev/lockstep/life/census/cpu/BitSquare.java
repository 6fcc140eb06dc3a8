package dev.lockstep.life.census.cpu;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.ref.SoftReference;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;

/** A square bitmap centred on (0, 0). One unaligned load reads any 57 consecutive bits of a row. */
final class BitSquare {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    /**
     * A pool of empty squares, by their side. Few soups need a large one, but allocating it each time would fill the
     * old generation of the heap.
     */
    private static final Map<Integer, Deque<SoftReference<BitSquare>>> SPARES = new ConcurrentHashMap<>();

    final byte[] bytes;

    /**
     * The distance between rows, in bytes. The extra word lets a load start at any column, and spreads the rows over
     * the cache's sets.
     */
    final int pitch;

    private final int side;
    private final int centre;

    private BitSquare(int side) {
        this.side = side;
        pitch = side / Byte.SIZE + Long.BYTES;
        bytes = new byte[side * pitch];
        centre = side / 2 * pitch + side / 2 / Byte.SIZE;
    }

    /** An empty square. */
    static BitSquare of(int side) {
        for (var spare = spares(side).poll();
                spare != null;
                spare = spares(side).poll()) {
            BitSquare bits = spare.get();
            if (bits != null) {
                return bits;
            }
        }
        return new BitSquare(side);
    }

    private static Deque<SoftReference<BitSquare>> spares(int side) {
        return SPARES.computeIfAbsent(side, _ -> new ConcurrentLinkedDeque<>());
    }

    /**
     * Returns this square to the pool, and returns one of another side. A larger one has the same bits, and a smaller
     * one is empty.
     */
    BitSquare resized(int otherSide) {
        BitSquare other = of(otherSide);
        for (int y = -side / 2; otherSide > side && y < side / 2; y++) {
            System.arraycopy(bytes, index(-side / 2, y), other.bytes, other.index(-side / 2, y), side / Byte.SIZE);
        }
        Arrays.fill(bytes, (byte) 0);
        spares(side).push(new SoftReference<>(this));
        return other;
    }

    /** The index of the byte that holds a bit. */
    int index(int x, int y) {
        return centre + y * pitch + (x >> 3);
    }

    static long load(byte[] bytes, int index) {
        return (long) WORDS.get(bytes, index);
    }

    static void store(byte[] bytes, int index, long word) {
        WORDS.set(bytes, index, word);
    }

    /** The bits of a row from x on: 64 if x is a multiple of 8, and at least 57. */
    long row(int x, int y) {
        return load(bytes, index(x, y)) >>> (x & 7);
    }

    void flip(int x, int y, long bits) {
        int at = index(x, y);
        store(bytes, at, load(bytes, at) ^ bits << (x & 7));
    }

    void set(int x, int y, long bits) {
        int at = index(x, y);
        store(bytes, at, load(bytes, at) | bits << (x & 7));
    }

    /** Clears a rectangle, and a little more to its left and right. The bounds are included. */
    void clear(int left, int top, int right, int bottom) {
        for (int y = top; y <= bottom; y++) {
            for (int x = left & -Byte.SIZE; x <= right; x += Long.SIZE) {
                store(bytes, index(x, y), 0);
            }
        }
    }
}
