package dev.lockstep.particles;

/** The bounds of a uniform draw. */
public record Range(float min, float max) {
    public Range {
        if (!(min == max || (min < max && Float.isFinite(max - min)))) {
            throw new SceneException("a range must be finite and in rising order, not [" + min + ", " + max + "]");
        }
    }

    /** Always this value. */
    public static Range of(double value) {
        return of(value, value);
    }

    public static Range of(double min, double max) {
        return new Range((float) min, (float) max);
    }

    @Override
    public String toString() {
        return "[" + min + ", " + max + "]";
    }
}
