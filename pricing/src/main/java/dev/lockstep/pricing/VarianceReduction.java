package dev.lockstep.pricing;

import java.util.Locale;

/** Selects the techniques that lower the standard error. None of them changes the quantity that is estimated. */
public enum VarianceReduction {
    NONE,
    /** Antithetic variates: paths come in pairs with opposite random draws. */
    ANTITHETIC,
    /** A control variate: each result is regressed on a payoff whose price is known. */
    CONTROL,
    BOTH;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
