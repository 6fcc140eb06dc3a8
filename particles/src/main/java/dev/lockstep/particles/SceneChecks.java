package dev.lockstep.particles;

/**
 * Validates the numbers in a scene. Each message starts with the value's name as a scene file spells it, which lets the
 * scene reader find the line to report.
 */
final class SceneChecks {
    private SceneChecks() {}

    static void that(boolean holds, String name, String rule, Object value) {
        if (!holds) {
            throw new SceneException(name + " must be " + rule + ", not " + value);
        }
    }

    static void finite(String name, double value) {
        that(Floats.inRange(value), name, "finite", value);
    }

    static void notNegative(String name, Number value) {
        that(value.doubleValue() >= 0 && Float.isFinite(value.floatValue()), name, "finite and 0 or more", value);
    }

    static void positive(String name, Number value) {
        that(value.floatValue() > 0 && Float.isFinite(value.floatValue()), name, "finite and above 0", value);
    }

    static void between(String name, float value, float min, float max) {
        that(value >= min && value <= max, name, "from " + min + " to " + max, value);
    }

    static void direction(String name, Vec3 value) {
        that(value.length() > 0, name, "a direction", value);
    }

    static void extent(String name, Vec3 value) {
        that(
                value.preciseX() >= 0 && value.preciseY() >= 0 && value.preciseZ() >= 0,
                name,
                "0 or more on each axis",
                value);
    }

    static void corners(Vec3 min, Vec3 max) {
        that(
                min.preciseX() < max.preciseX() && min.preciseY() < max.preciseY() && min.preciseZ() < max.preciseZ(),
                "max",
                "above min on each axis",
                max);
    }

    static void material(float restitution, float friction) {
        between("restitution", restitution, 0, 1);
        notNegative("friction", friction);
    }
}
