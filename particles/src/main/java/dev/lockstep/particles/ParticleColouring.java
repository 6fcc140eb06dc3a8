package dev.lockstep.particles;

import java.util.Locale;

/**
 * The quantity that a particle's hue shows. If a scene lacks the attribute, speed is shown instead: see
 * {@link ParticleRenderer#effectiveColouring}.
 */
public enum ParticleColouring {
    /** The fraction of its lifetime that has passed, or its age if it has no lifetime. */
    AGE,
    SPEED,
    TEMPERATURE;

    /** Returns the name in lower case. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
