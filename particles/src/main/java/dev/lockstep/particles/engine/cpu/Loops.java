package dev.lockstep.particles.engine.cpu;

import static java.lang.Math.fma;

/**
 * The inner loops, each over the first n elements of its arrays. The JIT compiler turns a loop into SIMD code of the CPU's
 * own width as long as it is short, has no branch, and uses one index for every array.
 */
final class Loops {
    private static final int MAGNITUDE = 0x7FFFFFFF;

    /** Added to a magnitude, this carries into the sign only if the exponent is all ones. */
    private static final int EXPONENT_UNIT = 0x00800000;

    private Loops() {}

    static void fall(float[] x, float[] v, float gravity, float dt, int n) {
        for (int i = 0; i < n; i++) {
            float speed = fma(gravity, dt, v[i]);
            v[i] = speed;
            x[i] = fma(speed, dt, x[i]);
        }
    }

    static void accelerate(float[] x, float[] v, float[] a, float dt, int n) {
        for (int i = 0; i < n; i++) {
            float speed = fma(a[i], dt, v[i]);
            v[i] = speed;
            x[i] = fma(speed, dt, x[i]);
        }
    }

    static void addScaled(float[] sum, float scale, float[] values, int n) {
        for (int i = 0; i < n; i++) {
            sum[i] = fma(values[i], scale, sum[i]);
        }
    }

    static void add(float[] sum, float value, int n) {
        for (int i = 0; i < n; i++) {
            sum[i] += value;
        }
    }

    static boolean finite(float[] values, int n) {
        int carries = 0;
        for (int i = 0; i < n; i++) {
            carries |= (Float.floatToRawIntBits(values[i]) & MAGNITUDE) + EXPONENT_UNIT;
        }
        return carries >= 0;
    }
}
