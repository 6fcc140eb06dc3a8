package dev.lockstep.particles.engine.cpu;

import static java.lang.Math.fma;

import dev.lockstep.particles.Floats;

/**
 * The CPU engine's inner loops, each over the first n elements of its arrays. The JIT compiler vectorises a loop to the
 * CPU's own width as long as it is short, has no branch, and uses one index for every array.
 */
final class ArrayLoops {
    private static final long MAGNITUDE = Long.MAX_VALUE;

    /** Adding this to a double's magnitude bits carries into the sign bit only if the exponent is all ones. */
    private static final long EXPONENT_UNIT = 1L << 52;

    /** Multiplying by this overflows exactly when a number is out of range. */
    private static final double OVERFLOW = 0x1p1023 / Floats.LIMIT * 2;

    private ArrayLoops() {}

    /** Returns the number unchanged if it is in range, and otherwise infinity, which no later step can undo. */
    private static double bounded(double value) {
        return value * OVERFLOW * (1 / OVERFLOW);
    }

    /** Adds acceleration·dt to each velocity. Results that are out of range become infinite. */
    static void fall(double[] v, double acceleration, double dt, int n) {
        for (int i = 0; i < n; i++) {
            v[i] = bounded(fma(acceleration, dt, v[i]));
        }
    }

    /** Computes out = from + rate·time. Results that are out of range become infinite. */
    static void advance(double[] out, double[] from, double[] rate, double time, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = bounded(fma(rate[i], time, from[i]));
        }
    }

    /** Computes out = from + rate·time with a separate time for each element. */
    static void advance(double[] out, double[] from, double[] rate, double[] time, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = bounded(fma(rate[i], time[i], from[i]));
        }
    }

    /** Computes out = from + scale·values. */
    static void addScaled(double[] out, double[] from, double scale, double[] values, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = fma(values[i], scale, from[i]);
        }
    }

    /** Computes out = from + a·b. */
    static void addProduct(double[] out, double[] from, double[] a, double[] b, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = fma(a[i], b[i], from[i]);
        }
    }

    /** Computes out = from + fraction·(to − from). */
    static void mix(double[] out, double[] from, double[] to, double[] fraction, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = fma(fraction[i], to[i] - from[i], from[i]);
        }
    }

    static boolean finite(double[] values, int n) {
        long carries = 0;
        for (int i = 0; i < n; i++) {
            carries |= (Double.doubleToRawLongBits(values[i]) & MAGNITUDE) + EXPONENT_UNIT;
        }
        return carries >= 0;
    }
}
