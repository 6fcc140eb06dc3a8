package dev.lockstep.pricing;

import java.util.Locale;

/** From which side a barrier is reached, and whether that ends the option or starts it. */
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
