package dev.lockstep.particles.force;

import dev.lockstep.particles.state.Vec;

/** Accelerates a particle round a line. The axis has unit length. */
public record Vortex(Vec position, Vec axis, double strength, double coreSquared) implements ForceTerm {
    @Override
    public void apply(ScalarForceSum sums) {
        double[] p = sums.values();
        double dx = p[0] - position.x();
        double dy = p[1] - position.y();
        double dz = p[2] - position.z();
        double tx = axis.y() * dz - axis.z() * dy;
        double ty = axis.z() * dx - axis.x() * dz;
        double tz = axis.x() * dy - axis.y() * dx;
        sums.accelerate(strength / (Vec.square(tx, ty, tz) + coreSquared), tx, ty, tz);
    }

    @Override
    public void apply(ArrayForceSum sums, int n) {
        double[][] p = sums.columns;
        double[][] d = sums.direction;
        cross(d[0], axis.y(), p[2], position.z(), axis.z(), p[1], position.y(), n);
        cross(d[1], axis.z(), p[0], position.x(), axis.x(), p[2], position.z(), n);
        cross(d[2], axis.x(), p[1], position.y(), axis.y(), p[0], position.x(), n);
        inverseSquare(sums.scale, d[0], d[1], d[2], strength, coreSquared, n);
        sums.accelerate(n);
    }

    /** Computes one component of a cross product: a·(p − p0) − b·(q − q0). */
    private static void cross(double[] out, double a, double[] p, double p0, double b, double[] q, double q0, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = a * (p[i] - p0) - b * (q[i] - q0);
        }
    }

    private static void inverseSquare(
            double[] out, double[] x, double[] y, double[] z, double strength, double core, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = strength / (Vec.square(x[i], y[i], z[i]) + core);
        }
    }
}
