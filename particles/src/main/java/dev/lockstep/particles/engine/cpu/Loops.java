package dev.lockstep.particles.engine.cpu;

import static java.lang.Math.fma;

import dev.lockstep.particles.physics.Vectors;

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

    static void addProduct(float[] sum, float[] scales, float[] values, int n) {
        for (int i = 0; i < n; i++) {
            sum[i] = fma(scales[i], values[i], sum[i]);
        }
    }

    static void add(float[] sum, float value, int n) {
        for (int i = 0; i < n; i++) {
            sum[i] += value;
        }
    }

    static void subtractFrom(float[] out, float value, float[] values, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = value - values[i];
        }
    }

    static void divide(float[] values, float[] divisors, int n) {
        for (int i = 0; i < n; i++) {
            values[i] /= divisors[i];
        }
    }

    static void approach(float[] values, float goal, float share, int n) {
        for (int i = 0; i < n; i++) {
            values[i] = fma(goal - values[i], share, values[i]);
        }
    }

    /** One component of a cross product: a·(p − p0) − b·(q − q0). */
    static void cross(float[] out, float a, float[] p, float p0, float b, float[] q, float q0, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = a * (p[i] - p0) - b * (q[i] - q0);
        }
    }

    static void drag(float[] out, float[] x, float[] y, float[] z, float linear, float quadratic, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = -fma(quadratic, Vectors.sqrt(Vectors.square(x[i], y[i], z[i])), linear);
        }
    }

    static void inverseSquare(float[] out, float[] x, float[] y, float[] z, float strength, float core, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = strength / (Vectors.square(x[i], y[i], z[i]) + core);
        }
    }

    static void inverseCube(float[] out, float[] x, float[] y, float[] z, float strength, float core, int n) {
        for (int i = 0; i < n; i++) {
            float square = Vectors.square(x[i], y[i], z[i]) + core;
            out[i] = strength / (square * Vectors.sqrt(square));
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
