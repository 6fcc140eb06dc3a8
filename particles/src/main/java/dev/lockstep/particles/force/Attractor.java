package dev.lockstep.particles.force;

import dev.lockstep.particles.state.Vec;

/** Pulls a particle towards a point with a softened inverse-square law. */
public record Attractor(Vec position, double strength, double softeningSquared) implements ForceTerm {
    @Override
    public void apply(ScalarForceSum sums) {
        double[] p = sums.values();
        double dx = position.x() - p[0];
        double dy = position.y() - p[1];
        double dz = position.z() - p[2];
        double square = Vec.square(dx, dy, dz) + softeningSquared;
        sums.accelerate(strength / (square * Math.sqrt(square)), dx, dy, dz);
    }

    @Override
    public void apply(ArrayForceSum sums, int n) {
        double[][] d = sums.direction;
        sums.aim(position, n);
        inverseCube(sums.scale, d[0], d[1], d[2], strength, softeningSquared, n);
        sums.accelerate(n);
    }

    private static void inverseCube(
            double[] out, double[] x, double[] y, double[] z, double strength, double core, int n) {
        for (int i = 0; i < n; i++) {
            double square = Vec.square(x[i], y[i], z[i]) + core;
            out[i] = strength / (square * Math.sqrt(square));
        }
    }
}
