package dev.lockstep.life;

import java.util.Locale;

/**
 * How {@link InteractiveUniverse} colours the pixels of a frame. Dying cells, and the trails and marks of History, Super
 * and Investigator rules that are not alive, are never drawn as live cells. A pixel that holds only such cells gets one
 * dim colour, unless it shows a single cell's {@link #STATE}. Under a rule file, every state but 0 is alive.
 */
public enum Colouring {
    /** Shows whether a cell is alive. When a pixel holds many cells, it is brighter the more of them are alive. */
    PLAIN,

    /**
     * Shows how long a cell has been alive, from green when it is newborn to red when it is old. When a pixel holds
     * many cells, its brightness shows the density of the live ones, and its hue shows how long that density has stayed the same.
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
