package dev.lockstep.random.distribution;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/**
 * Turns a random word into a standard normal: the quantile of word / 2^32, approximated by a table of cubic
 * polynomials.
 *
 * <p>Read as a signed integer, a word is its distance from the nearer end of the range. That distance is converted to a
 * float, whose exponent and first three fraction bits select a cubic. Each halving of the distance thus has eight
 * cubics, and the pieces shrink as the tail steepens. Evaluating the cubic takes three fused multiply-adds, with no
 * branch and no library function.
 */
public final class Normal {
    public static final int CUBICS = 256;
    public static final int TERMS = 4;

    /** The number of low bits of a float that play no part in selecting its cubic. */
    static final int INDEX_SHIFT = 20;

    /** The value that a float's sign bit has after the shift by {@link #INDEX_SHIFT}. */
    private static final int NEGATIVE = Integer.MIN_VALUE >>> INDEX_SHIFT;

    /**
     * The cubics' coefficients. Their mirror images start at cubic {@link #NEGATIVE}, and give the GPU's bits without
     * handling signs.
     */
    private static final float[] TABLE = Arrays.copyOf(NormalFit.table(), (NEGATIVE + CUBICS) * TERMS);

    static {
        for (int i = 0; i < CUBICS * TERMS; i++) {
            TABLE[NEGATIVE * TERMS + i] = i % 2 == 0 ? -TABLE[i] : TABLE[i];
        }
    }

    private Normal() {}

    /**
     * Returns the coefficients for the lower half of the distribution, cubic by cubic, each starting with its constant
     * term.
     */
    public static float[] table() {
        return Arrays.copyOf(TABLE, CUBICS * TERMS);
    }

    public static float of(int word) {
        float x = (float) word;
        return cubic(x, Float.floatToRawIntBits(x));
    }

    /**
     * Converts words to normals, and overwrites the words as it does so. The JIT compiler vectorises the first loop.
     * Copying the floats' bits back then saves the second loop from moving each float to an integer register.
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
