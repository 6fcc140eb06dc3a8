package dev.lockstep.random.distribution;

import static java.lang.Math.fma;

/**
 * Functions of doubles, from correctly rounded operations alone. {@code portable.cuh} has the same
 * steps, so a GPU gives the same bits.
 */
final class PortableFunctions {
    /** The logarithm of 2 is the sum of these. */
    private static final double LN_2_HIGH = 0.6931471805599453, LN_2_LOW = 2.3190468138462996e-17;

    private static final double LOG2_E = 1.4426950408889634;

    /** Beyond this distance from zero, the exponential is zero or infinite. */
    private static final double EXP_LIMIT = 750;

    private static final long ROOT_HALF_BITS = 0x3FE6A09E667F3BCDL;
    private static final int FRACTION_BITS = 52;

    /** The Taylor series of the exponential. */
    private static final double[] EXP_SERIES = {
        1,
        1,
        1.0 / 2,
        1.0 / 6,
        1.0 / 24,
        1.0 / 120,
        1.0 / 720,
        1.0 / 5040,
        1.0 / 40320,
        1.0 / 362880,
        1.0 / 3628800,
        1.0 / 39916800,
        1.0 / 479001600,
        1.0 / 6227020800L
    };

    /** The Taylor series of 2 artanh s, from its cubic term on. */
    private static final double[] LOG_SERIES = {
        2.0 / 3, 2.0 / 5, 2.0 / 7, 2.0 / 9, 2.0 / 11, 2.0 / 13, 2.0 / 15, 2.0 / 17, 2.0 / 19, 2.0 / 21
    };

    private PortableFunctions() {}

    /** Horner's rule. The coefficients start with the constant term. */
    static double polynomial(double x, double[] coefficients) {
        double sum = coefficients[coefficients.length - 1];
        for (int i = coefficients.length - 2; i >= 0; i--) {
            sum = fma(sum, x, coefficients[i]);
        }
        return sum;
    }

    static double exp(double given) {
        double x = Math.clamp(given, -EXP_LIMIT, EXP_LIMIT);
        double whole = Math.rint(x * LOG2_E);
        double rest = fma(whole, -LN_2_LOW, fma(whole, -LN_2_HIGH, x));
        // With two factors, the result can be smaller than the smallest normal double.
        int exponent = (int) whole;
        int half = exponent >> 1;
        return polynomial(rest, EXP_SERIES) * powerOfTwo(half) * powerOfTwo(exponent - half);
    }

    /** The argument must be positive and normal. */
    static double log(double x) {
        long bits = Double.doubleToRawLongBits(x);
        long exponent = (bits - ROOT_HALF_BITS) >> FRACTION_BITS;
        double nearOne = Double.longBitsToDouble(bits - (exponent << FRACTION_BITS));
        double whole = (double) exponent;
        double s = (nearOne - 1) / (nearOne + 1);
        double square = s * s;
        return fma(whole, LN_2_HIGH, fma(s, 2, fma(whole, LN_2_LOW, s * square * polynomial(square, LOG_SERIES))));
    }

    /** The logarithm of 1 + x, which keeps the digits of a small x. */
    static double log1p(double x) {
        double sum = x + 1;
        return log(sum) + (x - (sum - 1)) / sum;
    }

    /**
     * The argument must be positive and normal. Halving its bits gives a guess within 4%, and each step triples
     * the correct digits.
     */
    static double inverseSqrt(double x) {
        double y = Double.longBitsToDouble(0x5FE6EB50C7B537A9L - (Double.doubleToRawLongBits(x) >> 1));
        for (int step = 0; step < 3; step++) {
            double error = fma(-(x * y), y, 1);
            y = fma(y * error, fma(error, 0.375, 0.5), y);
        }
        return y;
    }

    private static double powerOfTwo(int exponent) {
        return Double.longBitsToDouble((long) (exponent + Double.MAX_EXPONENT) << FRACTION_BITS);
    }
}
