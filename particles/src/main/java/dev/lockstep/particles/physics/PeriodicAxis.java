package dev.lockstep.particles.physics;

import static java.lang.Math.fma;

import dev.lockstep.particles.PeriodicBox;
import dev.lockstep.particles.state.Vec;
import java.util.List;

/** One axis of a periodic box. Coordinates lie in the range [min, max). */
public record PeriodicAxis(double min, double max) {
    public static List<PeriodicAxis> of(PeriodicBox bounds) {
        Vec min = Vec.of(bounds.min());
        Vec max = Vec.of(bounds.max());
        return List.of(
                new PeriodicAxis(min.x(), max.x()),
                new PeriodicAxis(min.y(), max.y()),
                new PeriodicAxis(min.z(), max.z()));
    }

    public double length() {
        return max - min;
    }

    public boolean contains(double x) {
        return x >= min && x < max;
    }

    /** Wraps a coordinate into the range. If rounding leaves it just outside, it is put at {@code min}. */
    public double wrap(double x) {
        if (x < min || x >= max) {
            double moved = fma(-Math.floor((x - min) / length()), length(), x);
            return moved < min || moved >= max ? fma(moved, 0, min) : moved;
        }
        return x;
    }

    /** Returns the shortest periodic equivalent of a difference between two wrapped coordinates. */
    public double minimumImage(double difference) {
        double half = 0.5 * length();
        if (difference > half) {
            return difference - length();
        }
        return difference < -half ? difference + length() : difference;
    }
}
