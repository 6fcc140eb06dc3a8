package dev.lockstep.particles.force;

import dev.lockstep.particles.Vec3;
import dev.lockstep.particles.physics.Vectors;
import dev.lockstep.particles.state.Columns;

/** Pulls a particle to a point, by a softened inverse square. */
public record Attractor(Vec3 position, float strength, float softeningSquared) implements Term {
    @Override
    public void apply(One one) {
        float[] p = one.values();
        float dx = position.x() - p[0];
        float dy = position.y() - p[1];
        float dz = position.z() - p[2];
        float square = Vectors.square(dx, dy, dz) + softeningSquared;
        one.accelerate(strength / (square * Vectors.sqrt(square)), dx, dy, dz);
    }

    @Override
    public void apply(Many many, int n) {
        float[][] d = many.direction;
        many.aim(position, Columns.X, n);
        inverseCube(many.scale, d[0], d[1], d[2], strength, softeningSquared, n);
        many.accelerate(d, 0, n);
    }

    private static void inverseCube(float[] out, float[] x, float[] y, float[] z, float strength, float core, int n) {
        for (int i = 0; i < n; i++) {
            float square = Vectors.square(x[i], y[i], z[i]) + core;
            out[i] = strength / (square * Vectors.sqrt(square));
        }
    }
}
