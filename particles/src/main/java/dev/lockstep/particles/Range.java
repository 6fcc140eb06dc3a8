package dev.lockstep.particles;

/**
 * The bounds of a uniformly distributed random value, in doubles. {@link #min} and {@link #max} round them to floats.
 */
public record Range(double preciseMin, double preciseMax) {
    public Range {
        if (!(preciseMin == preciseMax || (preciseMin < preciseMax && Floats.inRange(preciseMax - preciseMin)))) {
            throw new SceneException(
                    "a range must be finite and in rising order, not [" + preciseMin + ", " + preciseMax + "]");
        }
    }

    /** Takes each float as the decimal that it prints as, so 0.1f is 0.1. */
    public Range(float min, float max) {
        this(Floats.widen(min), Floats.widen(max));
    }

    /** Returns a range that holds only this value. */
    public static Range of(double value) {
        return of(value, value);
    }

    public static Range of(double min, double max) {
        return new Range(min, max);
    }

    public float min() {
        return (float) preciseMin;
    }

    public float max() {
        return (float) preciseMax;
    }

    @Override
    public String toString() {
        return "[" + preciseMin + ", " + preciseMax + "]";
    }
}
