package dev.lockstep.particles.state;

import static java.lang.Math.fma;

import dev.lockstep.particles.Floats;
import dev.lockstep.particles.Vec3;

/**
 * A vector of three doubles for arithmetic. Unlike {@link Vec3}, it does not check its range. {@code Vec} in
 * particle.cuh does the same arithmetic.
 */
public record Vec(double x, double y, double z) {
    public static final Vec ZERO = new Vec(0, 0, 0);

    public static Vec of(Vec3 vector) {
        return new Vec(vector.preciseX(), vector.preciseY(), vector.preciseZ());
    }

    /** Reads three consecutive values of an array. */
    public static Vec of(double[] values, int first) {
        return new Vec(values[first], values[first + 1], values[first + 2]);
    }

    /** Returns a vector of the given length along an axis. */
    public static Vec along(int axis, double length) {
        return new Vec(axis == 0 ? length : 0, axis == 1 ? length : 0, axis == 2 ? length : 0);
    }

    public static double dot(double ax, double ay, double az, double bx, double by, double bz) {
        return fma(az, bz, fma(ay, by, ax * bx));
    }

    public static double square(double x, double y, double z) {
        return dot(x, y, z, x, y, z);
    }

    public Vec3 checked() {
        return Vec3.of(x, y, z);
    }

    public double get(int axis) {
        return axis == 0 ? x : axis == 1 ? y : z;
    }

    public Vec with(int axis, double value) {
        return new Vec(axis == 0 ? value : x, axis == 1 ? value : y, axis == 2 ? value : z);
    }

    public void copyTo(double[] values, int first) {
        values[first] = x;
        values[first + 1] = y;
        values[first + 2] = z;
    }

    public Vec minus(Vec other) {
        return new Vec(x - other.x, y - other.y, z - other.z);
    }

    public Vec times(double scale) {
        return new Vec(x * scale, y * scale, z * scale);
    }

    public Vec dividedBy(double divisor) {
        return new Vec(x / divisor, y / divisor, z / divisor);
    }

    /** Returns this + scale·other, with a single rounding for each component. */
    public Vec addScaled(double scale, Vec other) {
        return new Vec(fma(scale, other.x, x), fma(scale, other.y, y), fma(scale, other.z, z));
    }

    /** Adds the same amount to each component. */
    public Vec shifted(double by) {
        return new Vec(x + by, y + by, z + by);
    }

    public double dot(Vec other) {
        return dot(x, y, z, other.x, other.y, other.z);
    }

    public Vec cross(Vec other) {
        return new Vec(y * other.z - z * other.y, z * other.x - x * other.z, x * other.y - y * other.x);
    }

    public double square() {
        return dot(this);
    }

    public double length() {
        return Math.sqrt(square());
    }

    public Vec unit() {
        return dividedBy(length());
    }

    /** Returns the sum of the components' absolute values, which is cheaper than the length and of the same order. */
    public double size() {
        return Math.abs(x) + Math.abs(y) + Math.abs(z);
    }

    /** Returns the nearest point within a box. */
    public Vec clamped(Vec min, Vec max) {
        return new Vec(clamp(x, min.x, max.x), clamp(y, min.y, max.y), clamp(z, min.z, max.z));
    }

    /** Clamps a value. Unlike {@link Math#clamp}, it treats −0 and 0 as equal, as the kernels do. */
    public static double clamp(double value, double min, double max) {
        return value < min ? min : value > max ? max : value;
    }

    public boolean inRange() {
        return Floats.inRange(x) && Floats.inRange(y) && Floats.inRange(z);
    }
}
