package dev.lockstep.pricing;

import java.util.Locale;

/** Which ways of lowering the standard error are used. None changes what is estimated. */
public enum VarianceReduction {
    NONE,
    /** Paths come in pairs, with opposite draws. */
    ANTITHETIC,
    /** Each result is regressed on a payoff of known price. */
    CONTROL,
    BOTH;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
