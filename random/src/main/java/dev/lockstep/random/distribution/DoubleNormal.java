package dev.lockstep.random.distribution;

import static java.lang.Math.fma;

/**
 * Turns a 64-bit word into a standard normal with a double's precision: the quantile of (word | 1) / 2^64.
 *
 * <p>As in {@link Normal}, the word is read as a signed distance from the nearer end, and the exponent and first fraction
 * bits of that distance select a piece. Each halving of the distance has 32 pieces. A table holds the quantile z and its
 * slope at each piece's centre. With t as the slope times the distance from the centre, the quantile's Taylor series is z +
 * t + z t^2 / 2 + (1 + 2 z^2) t^3 / 6 and so on, whose coefficients need only z. Seven terms reach the last digit.
 */
public final class DoubleNormal {
    /** No value is further from zero than this. */
    static final double LIMIT = 9.09;

    private static final int PIECES = 2048;

    /** The number of low bits of a double that play no part in selecting its piece. */
    private static final int PIECE_SHIFT = 47;

    private static final double[] NODES = nodes();

    private DoubleNormal() {}

    /** Returns the quantile and the slope of each piece in turn. */
    public static double[] table() {
        return NODES.clone();
    }

    public static double of(long word) {
        long bits = Double.doubleToRawLongBits((double) (word | 1));
        long sign = bits & Long.MIN_VALUE;
        long piece = (bits ^ sign) >>> PIECE_SHIFT;
        int at = 2 * (int) (piece & (PIECES - 1));
        double t = (Double.longBitsToDouble(bits ^ sign) - centre(piece)) * NODES[at + 1];
        double a = t * NODES[at];
        double series = series(a, t * t);
        return Double.longBitsToDouble(Double.doubleToRawLongBits(fma(t, series, NODES[at])) ^ sign);
    }

    /** The series divided by t, for a = z t and b = t^2. */
    private static double series(double a, double b) {
        double b0 =
                fma(fma(fma(fma(fma(fma(1.0 / 7, a, 1.0 / 6), a, 1.0 / 5), a, 1.0 / 4), a, 1.0 / 3), a, 1.0 / 2), a, 1);
        double b1 = fma(fma(fma(fma(71.0 / 140, a, 163.0 / 360), a, 23.0 / 60), a, 7.0 / 24), a, 1.0 / 6);
        double b2 = fma(fma(29.0 / 84, a, 127.0 / 720), a, 7.0 / 120);
        return fma(fma(fma(127.0 / 5040, b, b2), b, b1), b, b0);
    }

    private static double centre(long piece) {
        return Double.longBitsToDouble((2 * piece + 1) << (PIECE_SHIFT - 1));
    }

    /** The last piece in use starts at the median, to which the largest distances round. */
    private static double[] nodes() {
        double[] nodes = new double[2 * PIECES];
        long last = Double.doubleToRawLongBits(0x1p63) >>> PIECE_SHIFT;
        for (long piece = Double.doubleToRawLongBits(1) >>> PIECE_SHIFT; piece <= last; piece++) {
            double probability = centre(piece) * 0x1p-64;
            double z = piece == last ? -NormalQuantile.of(1 - probability) : NormalQuantile.of(probability);
            int at = 2 * (int) (piece & (PIECES - 1));
            nodes[at] = z;
            nodes[at + 1] = 0x1p-64 / NormalQuantile.density(z);
        }
        return nodes;
    }
}
