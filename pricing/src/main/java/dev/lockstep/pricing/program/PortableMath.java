package dev.lockstep.pricing.program;

/**
 * Computes {@code exp} and {@code log} from correctly rounded operations alone, so that every device gives the same
 * bits. The vector and CUDA versions take their constants from here, and follow this code line for line.
 */
public final class PortableMath {
    /**
     * Within this distance of zero, {@link #exp} gives a normal float. It is not checked, since that would cost a
     * simple path 7% of its time.
     */
    public static final float EXP_LIMIT = 80;

    public static final float LOG2_E = (float) (1 / StrictMath.log(2));
    public static final float LN_2 = (float) StrictMath.log(2);

    /** Adding this rounds a float to a whole number, which is then in the lowest bits of the sum. */
    public static final float ROUNDER = 0x1.8p23f;

    public static final int FRACTION_BITS = 23;

    /** The bits of the square root of one half. */
    public static final int ROOT_HALF = 0x3F3504F3;

    /**
     * The coefficients of a polynomial for 2^f - 1 with f from -1/2 to 1/2, fitted by least squares at Chebyshev
     * points. The digit in each name is the power of f.
     */
    public static final float E1 = 0x1.62e43p-1f,
            E2 = 0x1.ebfbd8p-3f,
            E3 = 0x1.c6af78p-5f,
            E4 = 0x1.3b30bp-7f,
            E5 = 0x1.5f0a66p-10f,
            E6 = 0x1.3f906cp-13f;

    /** The coefficients of the Taylor series of 2 artanh s. */
    public static final float L3 = 2f / 3, L5 = 2f / 5, L7 = 2f / 7, L9 = 2f / 9;

    private PortableMath() {}

    /** Computes the exponential of an argument within {@link #EXP_LIMIT} of zero. */
    public static float exp(float x) {
        float rounded = Math.fma(x, LOG2_E, ROUNDER);
        float f = Math.fma(x, LOG2_E, ROUNDER - rounded);
        float high = Math.fma(Math.fma(Math.fma(f, E6, E5), f, E4), f, E3);
        float power = Math.fma(Math.fma(Math.fma(high, f, E2), f, E1), f, 1);
        return Float.intBitsToFloat(
                Float.floatToRawIntBits(power) + (Float.floatToRawIntBits(rounded) << FRACTION_BITS));
    }

    /** Computes the natural logarithm of a positive normal float. */
    public static float log(float x) {
        int exponent = (Float.floatToRawIntBits(x) - ROOT_HALF) >> FRACTION_BITS;
        float m = Float.intBitsToFloat(Float.floatToRawIntBits(x) - (exponent << FRACTION_BITS));
        float s = (m - 1) / (m + 1);
        float t = s * s;
        float series = Math.fma(Math.fma(Math.fma(Math.fma(t, L9, L7), t, L5), t, L3), t, 2);
        return Math.fma((float) exponent, LN_2, s * series);
    }
}
