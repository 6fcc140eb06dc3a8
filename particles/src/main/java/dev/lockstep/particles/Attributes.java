package dev.lockstep.particles;

import java.math.BigDecimal;
import java.util.List;

/**
 * The rules for the names and values of attributes, which are the numbers that a particle has beside its position and
 * velocity.
 */
public final class Attributes {
    /** The attributes that the simulation itself uses. */
    public static final List<String> STANDARD =
            List.of(Particle.AGE, Particle.LIFETIME, Particle.MASS, Particle.TEMPERATURE);

    /** The names of the position and velocity components, which no attribute may take. */
    public static final List<String> MOTION = List.of("x", "y", "z", "vx", "vy", "vz");

    /** The name of the id, which no attribute may take. */
    public static final String ID = "id";

    /** A double holds every integer up to this exactly. */
    public static final double EXACT = 0x1p53;

    private static final int MAX_NAME = 64;

    private Attributes() {}

    /** Returns the value of an attribute that has not been set. */
    public static double defaultValue(String name) {
        return switch (name) {
            case Particle.LIFETIME -> Double.POSITIVE_INFINITY;
            case Particle.MASS -> 1;
            default -> 0;
        };
    }

    /** Throws a {@link SceneException} unless an attribute may have this name and value. */
    public static void check(String name, double value) {
        checkName(name);
        checkValue(name, value);
    }

    /** Throws a {@link SceneException} unless an attribute may have this name. */
    public static void checkName(String name) {
        if (name.isBlank() || name.length() > MAX_NAME || name.chars().anyMatch(Character::isISOControl)) {
            throw new SceneException(
                    "an attribute's name must have 1 to " + MAX_NAME + " characters, and no control character");
        }
        if (name.equals(ID) || MOTION.contains(name)) {
            throw new SceneException(name + " cannot be an attribute, because every particle has it already");
        }
        for (String standard : STANDARD) {
            if (standard.equalsIgnoreCase(name) && !standard.equals(name)) {
                throw new SceneException(name + " would not act as " + standard + ": write it in lower case");
            }
        }
    }

    /**
     * Refuses an integer in a user-defined attribute if a double would round it, because two serial numbers could then
     * become equal.
     */
    public static void checkWhole(String name, BigDecimal value) {
        if (!STANDARD.contains(name) && new BigDecimal(value.doubleValue()).compareTo(value) != 0) {
            throw new SceneException(name + " cannot hold " + value
                    + " exactly: whole numbers go up to 2^53. Write it with a decimal point if it may be rounded");
        }
    }

    /** Checks the value of an attribute, or of a component of the position or velocity. */
    public static void checkValue(String name, double value) {
        String broken = switch (name) {
            case Particle.LIFETIME -> value > 0 ? "" : "above 0";
            case Particle.MASS -> value > 0 && Floats.inRange(value) ? "" : "finite and above 0";
            case Particle.AGE -> value >= 0 && Floats.inRange(value) ? "" : "finite and 0 or more";
            default -> Floats.inRange(value) ? "" : "finite";
        };
        if (!broken.isEmpty()) {
            throw new SceneException(name + " must be " + broken + ", not " + value);
        }
    }
}
