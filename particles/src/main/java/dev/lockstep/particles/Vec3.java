package dev.lockstep.particles;

/**
 * A point or a direction, in doubles. Every component lies within the range of a float, and {@link #x}, {@link #y} and
 * {@link #z} give the nearest floats.
 */
public record Vec3(double preciseX, double preciseY, double preciseZ) {
    public static final Vec3 ZERO = of(0, 0, 0);

    public Vec3 {
        SceneChecks.finite("x", preciseX);
        SceneChecks.finite("y", preciseY);
        SceneChecks.finite("z", preciseZ);
    }

    /** Takes each float as the decimal that it prints as, so 0.1f is 0.1. */
    public Vec3(float x, float y, float z) {
        this(Floats.widen(x), Floats.widen(y), Floats.widen(z));
    }

    public static Vec3 of(double x, double y, double z) {
        return new Vec3(x, y, z);
    }

    /**
     * Parses three numbers that are separated by commas, such as {@code 0,-9.81,0}.
     *
     * @throws IllegalArgumentException if the text is anything else, or a number is out of range
     */
    public static Vec3 parse(String text) {
        String refusal = "'" + text + "' is not three finite numbers, such as 0,-9.81,0";
        String[] parts = text.split(",", -1);
        if (parts.length != 3) {
            throw new IllegalArgumentException(refusal);
        }
        try {
            return of(Double.parseDouble(parts[0]), Double.parseDouble(parts[1]), Double.parseDouble(parts[2]));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(refusal, e);
        }
    }

    public float x() {
        return (float) preciseX;
    }

    public float y() {
        return (float) preciseY;
    }

    public float z() {
        return (float) preciseZ;
    }

    public double length() {
        return Math.sqrt(Math.fma(preciseZ, preciseZ, Math.fma(preciseY, preciseY, preciseX * preciseX)));
    }

    @Override
    public String toString() {
        return "[" + preciseX + ", " + preciseY + ", " + preciseZ + "]";
    }
}
