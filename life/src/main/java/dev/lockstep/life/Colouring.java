package dev.lockstep.life;

import java.util.Locale;

/**
 * How {@link InteractiveUniverse} colours the pixels of a frame. As in the population, a cell counts as present if it
 * is not in state 0.
 */
public enum Colouring {
    /** Shows whether a cell is present. When a pixel holds many cells, it is brighter the more of them are present. */
    PLAIN,

    /**
     * Shows how long a cell has been present, from green when it is newborn to red when it is old. When a pixel holds
     * many cells, its brightness shows their density, and its hue shows how long that density has stayed the same.
     * {@link InteractiveUniverse#describeColours} says how ages are being counted.
     */
    AGE,

    /** Gives each state its own colour. When a pixel holds many cells, this is the same as {@link #PLAIN}. */
    STATE;

    /** Returns the name in lower case. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
