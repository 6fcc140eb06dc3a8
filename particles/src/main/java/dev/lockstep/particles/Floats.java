package dev.lockstep.particles;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Converts between floats and doubles. Particles are stepped in doubles, but they are drawn in floats, and parts of the
 * API take and return floats.
 */
public final class Floats {
    /** The smallest power of two that no float reaches. A position or a velocity that reaches it ends the run. */
    public static final double LIMIT = 0x1p128;

    private Floats() {}

    /** Returns whether a number is within the range of a float. NaN is not. */
    public static boolean inRange(double value) {
        return Math.abs(value) < LIMIT;
    }

    /**
     * Converts a float to the double of its decimal form, so 0.1f becomes the 0.1 that its author wrote. The result
     * rounds back to the same float.
     */
    public static double widen(float value) {
        double decimal = Double.parseDouble(Float.toString(value));
        return (float) decimal == value ? decimal : value;
    }

    /** Rounds each value to a float, and keeps the order of the map. */
    public static Map<String, Float> narrow(Map<String, Double> values) {
        var floats = new LinkedHashMap<String, Float>();
        values.forEach((name, value) -> floats.put(name, value.floatValue()));
        return Collections.unmodifiableMap(floats);
    }
}
