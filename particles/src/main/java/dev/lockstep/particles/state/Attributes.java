package dev.lockstep.particles.state;

import dev.lockstep.particles.Particle;
import dev.lockstep.particles.SceneException;
import java.util.List;

/** The rules for attributes' names and values. */
public final class Attributes {
    public static final List<String> STANDARD =
            List.of(Particle.AGE, Particle.LIFETIME, Particle.MASS, Particle.TEMPERATURE);
    public static final List<String> MOTION = List.of("x", "y", "z", "vx", "vy", "vz");
    public static final String ID = "id";

    private static final int MAX_NAME = 64;

    private Attributes() {}

    /** The value of an attribute that nothing has set. */
    public static float fallback(String name) {
        return switch (name) {
            case Particle.LIFETIME -> Float.POSITIVE_INFINITY;
            case Particle.MASS -> 1;
            default -> 0;
        };
    }

    /** Throws a {@link SceneException} unless an attribute may have this name and value. */
    public static void check(String name, float value) {
        checkName(name);
        checkValue(name, value);
    }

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

    /** Checks a value of an attribute or of a component of the motion. */
    public static void checkValue(String name, float value) {
        String broken = switch (name) {
            case Particle.LIFETIME -> value > 0 ? "" : "above 0";
            case Particle.MASS -> value > 0 && Float.isFinite(value) ? "" : "finite and above 0";
            case Particle.AGE -> value >= 0 && Float.isFinite(value) ? "" : "finite and 0 or more";
            default -> Float.isFinite(value) ? "" : "finite";
        };
        if (!broken.isEmpty()) {
            throw new SceneException(name + " must be " + broken + ", not " + value);
        }
    }
}
