package dev.lockstep.particles.force;

import dev.lockstep.particles.Vec3;
import dev.lockstep.particles.physics.Vectors;

/** Swirls a particle round a line, whose axis has unit length. */
public record Vortex(Vec3 position, Vec3 axis, float strength, float coreSquared) implements Term {
    @Override
    public void apply(One one) {
        float[] p = one.values();
        float dx = p[0] - position.x();
        float dy = p[1] - position.y();
        float dz = p[2] - position.z();
        float tx = axis.y() * dz - axis.z() * dy;
        float ty = axis.z() * dx - axis.x() * dz;
        float tz = axis.x() * dy - axis.y() * dx;
        one.accelerate(strength / (Vectors.square(tx, ty, tz) + coreSquared), tx, ty, tz);
    }

    @Override
    public void apply(Many many, int n) {
        float[][] p = many.columns;
        float[][] d = many.direction;
        cross(d[0], axis.y(), p[2], position.z(), axis.z(), p[1], position.y(), n);
        cross(d[1], axis.z(), p[0], position.x(), axis.x(), p[2], position.z(), n);
        cross(d[2], axis.x(), p[1], position.y(), axis.y(), p[0], position.x(), n);
        inverseSquare(many.scale, d[0], d[1], d[2], strength, coreSquared, n);
        many.accelerate(d, 0, n);
    }

    /** One component of a cross product: a·(p − p0) − b·(q − q0). */
    private static void cross(float[] out, float a, float[] p, float p0, float b, float[] q, float q0, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = a * (p[i] - p0) - b * (q[i] - q0);
        }
    }

    private static void inverseSquare(float[] out, float[] x, float[] y, float[] z, float strength, float core, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = strength / (Vectors.square(x[i], y[i], z[i]) + core);
        }
    }
}
