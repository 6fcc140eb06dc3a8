package dev.lockstep.life;

import java.util.Locale;

/** What a pixel's colour tells. A cell counts as present if it is not in state 0, as it does in the population. */
public enum Colouring {
    /** Whether a cell is present. Zoomed out, how many are. */
    PLAIN,

    /**
     * How long a cell has been present: green when newborn, and red when old. Zoomed out, brightness is density, and the
     * hue tells how long that has held. {@link InteractiveUniverse#describeColours} says how ages are being counted.
     */
    AGE,

    /** A colour for each state. Zoomed out, it is as {@link #PLAIN}. */
    STATE;

    /** The name in lower case, as the command line takes it. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
