package dev.lockstep.pricing;

import java.util.Locale;

/** Says whether a barrier is reached by a falling or a rising price, and whether a hit ends the option or starts it. */
public enum BarrierType {
    DOWN_OUT,
    UP_OUT,
    DOWN_IN,
    UP_IN;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
