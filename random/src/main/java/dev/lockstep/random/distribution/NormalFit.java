package dev.lockstep.random.distribution;

import static dev.lockstep.random.distribution.Normal.CUBICS;
import static dev.lockstep.random.distribution.Normal.INDEX_SHIFT;
import static dev.lockstep.random.distribution.Normal.TERMS;

/** Computes the table of {@link Normal}. It uses {@link StrictMath}, so every machine gets the same table. */
final class NormalFit {
    private static final int NODES = 8;

    /**
     * The significant bits kept in each coefficient. The high terms need few, and rounding them keeps them independent
     * of the quantile's last digits.
     */
    private static final int[] TERM_BITS = {24, 24, 18, 12};

    private NormalFit() {}

    /** Fits every cubic. The piece from 2^31 up holds only the median, so its cubic stays zero. */
    static float[] table() {
        float[] table = new float[CUBICS * TERMS];
        for (int piece = pieceOf(1); piece < pieceOf(0x1p31f); piece++) {
            System.arraycopy(cubic(start(piece), start(piece + 1)), 0, table, piece % CUBICS * TERMS, TERMS);
        }
        // The words 0 and 2, and no others, select the first entry. A straight line serves both, with 0 treated as 0.5.
        float[] line = {(float) quantile(0.5), (float) ((quantile(2) - quantile(0.5)) / 2), 0, 0};
        System.arraycopy(line, 0, table, 0, TERMS);
        return table;
    }

    private static int pieceOf(float x) {
        return Float.floatToRawIntBits(x) >>> INDEX_SHIFT;
    }

    private static double start(int piece) {
        return Float.intBitsToFloat(piece << INDEX_SHIFT);
    }

    /**
     * Fits a cubic at Chebyshev nodes, from the highest term down, so that each term makes up for the rounding of those
     * above it.
     */
    private static float[] cubic(double from, double to) {
        double radius = (to - from) / 2;
        double[] x = new double[NODES];
        double[] rest = new double[NODES];
        for (int node = 0; node < NODES; node++) {
            x[node] = from + radius * (1 + chebyshev(1, node));
            rest[node] = quantile(x[node]);
        }
        float[] terms = new float[TERMS];
        for (int degree = TERMS - 1; degree >= 0; degree--) {
            double sum = 0;
            for (int node = 0; node < NODES; node++) {
                sum += rest[node] * chebyshev(degree, node);
            }
            terms[degree] = rounded(sum / NODES * StrictMath.pow(2 / radius, degree), TERM_BITS[degree]);
            for (int node = 0; node < NODES; node++) {
                rest[node] -= terms[degree] * StrictMath.pow(x[node], degree);
            }
        }
        return terms;
    }

    private static float rounded(double value, int bits) {
        double unit = Math.scalb(1.0, Math.getExponent(value) + 1 - bits);
        return (float) (Math.rint(value / unit) * unit);
    }

    private static double chebyshev(int degree, int node) {
        return StrictMath.cos(degree * Math.PI * (node + 0.5) / NODES);
    }

    private static double quantile(double word) {
        return NormalQuantile.of(word * 0x1p-32);
    }
}
