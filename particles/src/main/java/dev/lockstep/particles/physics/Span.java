package dev.lockstep.particles.physics;

import static java.lang.Math.fma;

import dev.lockstep.particles.PeriodicBox;
import dev.lockstep.particles.Vec3;
import java.util.List;

/** One axis of periodic bounds. Coordinates lie from {@code min} up to, but not at, {@code max}. */
public record Span(float min, float max) {
    static List<Span> of(PeriodicBox bounds) {
        Vec3 min = bounds.min();
        Vec3 max = bounds.max();
        return List.of(new Span(min.x(), max.x()), new Span(min.y(), max.y()), new Span(min.z(), max.z()));
    }

    public float length() {
        return max - min;
    }

    /** Brings a coordinate into the span. One that rounding leaves outside is at the seam. */
    public float wrap(float x) {
        if (x < min || x >= max) {
            float moved = fma(-(float) Math.floor((x - min) / length()), length(), x);
            return moved < min || moved >= max ? fma(moved, 0f, min) : moved;
        }
        return x;
    }

    /** The shortest form of a difference of two coordinates in the span. */
    public float nearest(float difference) {
        float half = 0.5f * length();
        if (difference > half) {
            return difference - length();
        }
        return difference < -half ? difference + length() : difference;
    }
}
