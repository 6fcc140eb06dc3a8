package dev.lockstep.random.distribution;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/**
 * The normal quantile of word / 2^32, from a table of cubics.
 *
 * <p>Read as a signed integer, a word is its distance from the nearer end of the range. Converted to a float, its
 * exponent and first three fraction bits pick one of eight cubics for each halving of that distance, so the pieces
 * shrink as the tail steepens. The rest is three fused multiply-adds: no branch and no library function.
 */
public final class Normal {
    public static final int CUBICS = 256;
    public static final int TERMS = 4;

    /** The bits of a float below those that pick its cubic. */
    static final int INDEX_SHIFT = 20;

    /** Where the sign of a float falls among the bits that pick its cubic. */
    private static final int NEGATIVE = Integer.MIN_VALUE >>> INDEX_SHIFT;

    /** The cubics, and from {@link #NEGATIVE} on their mirror images, which give the GPU's bits with no work on signs. */
    private static final float[] TABLE = Arrays.copyOf(NormalFit.table(), (NEGATIVE + CUBICS) * TERMS);

    static {
        for (int i = 0; i < CUBICS * TERMS; i++) {
            TABLE[NEGATIVE * TERMS + i] = i % 2 == 0 ? -TABLE[i] : TABLE[i];
        }
    }

    private Normal() {}

    /** The coefficients for the lower half, cubic by cubic, each from its constant up. */
    public static float[] table() {
        return Arrays.copyOf(TABLE, CUBICS * TERMS);
    }

    public static float of(int word) {
        float x = (float) word;
        return cubic(x, Float.floatToRawIntBits(x));
    }

    /**
     * Converts words, and overwrites them. The first loop is vectorised, and the copy spares the second from moving each
     * float to an integer register.
     */
    public static void convert(int[] words, int from, float[] out, int to, int count) {
        for (int i = 0; i < count; i++) {
            out[to + i] = (float) words[from + i];
        }
        MemorySegment.copy(MemorySegment.ofArray(out), JAVA_INT, (long) to * Float.BYTES, words, from, count);
        for (int i = 0; i < count; i++) {
            out[to + i] = cubic(out[to + i], words[from + i]);
        }
    }

    private static float cubic(float x, int bitsOfX) {
        int at = bitsOfX >>> (INDEX_SHIFT - 2) & (NEGATIVE + CUBICS - 1) * TERMS;
        return Math.fma(Math.fma(Math.fma(TABLE[at + 3], x, TABLE[at + 2]), x, TABLE[at + 1]), x, TABLE[at]);
    }
}
