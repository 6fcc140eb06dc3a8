package dev.lockstep.particles.force;

import static java.lang.Math.fma;

import dev.lockstep.particles.physics.Vectors;
import dev.lockstep.particles.state.Columns;
import java.util.Arrays;

/** Slows a particle in proportion to its speed and the square of it. */
public record Drag(float linear, float quadratic) implements Term {
    @Override
    public void apply(One one) {
        float[] p = one.values();
        float speed = quadratic == 0 ? 0 : Vectors.sqrt(Vectors.square(p[3], p[4], p[5]));
        one.accelerate(-fma(quadratic, speed, linear) / one.mass(), p[3], p[4], p[5]);
    }

    @Override
    public void apply(Many many, int n) {
        if (quadratic == 0) {
            Arrays.fill(many.scale, 0, n, -linear);
        } else {
            resist(many.scale, many.columns[3], many.columns[4], many.columns[5], linear, quadratic, n);
        }
        many.perMass(n);
        many.accelerate(many.columns, Columns.VX, n);
    }

    private static void resist(float[] out, float[] x, float[] y, float[] z, float linear, float quadratic, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = -fma(quadratic, Vectors.sqrt(Vectors.square(x[i], y[i], z[i])), linear);
        }
    }
}
