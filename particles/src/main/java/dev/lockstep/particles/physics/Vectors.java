package dev.lockstep.particles.physics;

import static java.lang.Math.fma;

import dev.lockstep.particles.Vec3;

/** Arithmetic on three components. */
public final class Vectors {
    private Vectors() {}

    public static float dot(float ax, float ay, float az, float bx, float by, float bz) {
        return fma(az, bz, fma(ay, by, ax * bx));
    }

    public static float square(float x, float y, float z) {
        return dot(x, y, z, x, y, z);
    }

    public static float sqrt(float value) {
        return (float) Math.sqrt(value);
    }

    public static Vec3 unit(Vec3 vector) {
        double length = vector.length();
        return Vec3.of(vector.x() / length, vector.y() / length, vector.z() / length);
    }

    public static float[] array(Vec3 vector) {
        return new float[] {vector.x(), vector.y(), vector.z()};
    }

    static Vec3 cross(Vec3 a, Vec3 b) {
        return new Vec3(a.y() * b.z() - a.z() * b.y(), a.z() * b.x() - a.x() * b.z(), a.x() * b.y() - a.y() * b.x());
    }

    static Vec3 shifted(Vec3 vector, float by) {
        return new Vec3(vector.x() + by, vector.y() + by, vector.z() + by);
    }
}
