package dev.lockstep.life.census.cpu;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** A square of bits centred on (0, 0), of which any 57 in a row are one load. */
final class Bits {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    final byte[] bytes;

    /** The bytes from a row to the next. The spare word lets a load start at any column, and spreads rows over the cache. */
    final int pitch;

    private final int centre;

    Bits(int side) {
        pitch = side / Byte.SIZE + Long.BYTES;
        bytes = new byte[side * pitch];
        centre = side / 2 * pitch + side / 2 / Byte.SIZE;
    }

    /** The byte that holds a bit. */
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

    /** A larger square with the same bits. */
    Bits grown(int side) {
        var larger = new Bits(side);
        int half = bytes.length / pitch / 2;
        for (int y = -half; y < half; y++) {
            System.arraycopy(bytes, index(-half, y), larger.bytes, larger.index(-half, y), pitch - Long.BYTES);
        }
        return larger;
    }
}
