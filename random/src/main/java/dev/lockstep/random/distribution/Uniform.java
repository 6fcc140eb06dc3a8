package dev.lockstep.random.distribution;

/**
 * Turns random words into uniform numbers strictly between 0 and 1. All odd multiples of 2^-24, or of 2^-53, are
 * equally likely.
 */
public final class Uniform {
    private Uniform() {}

    public static float of(int word) {
        return (float) (word >>> 8 | 1) * 0x1p-24f;
    }

    public static double of(long word) {
        return (double) (word >>> 11 | 1) * 0x1p-53;
    }

    /** The nearest double to (word | 1) / 2^64, where the word has no sign. Unlike {@link #of}, it keeps all digits near 0. */
    static double tail(long word) {
        // The conversion takes a signed number. Halving loses nothing that counts, if the lowest bit stays set.
        return word < 0 ? (double) (word >>> 1 | 1) * 0x1p-63 : (double) (word | 1) * 0x1p-64;
    }

    public static void convert(int[] words, int from, float[] out, int to, int count) {
        for (int i = 0; i < count; i++) {
            out[to + i] = of(words[from + i]);
        }
    }
}
