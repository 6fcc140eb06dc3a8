package dev.lockstep.particles;

import java.util.Locale;

/** What a particle's hue tells. Where a scene lacks the attribute, speed is shown: see {@link ParticleRenderer#shown}. */
public enum ParticleColouring {
    /** The share of its lifetime that has gone, or its age if it has none. */
    AGE,
    SPEED,
    TEMPERATURE;

    /** The name in lower case, as the command line takes it. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
