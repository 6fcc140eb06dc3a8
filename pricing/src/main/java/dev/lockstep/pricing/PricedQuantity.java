package dev.lockstep.pricing;

import java.util.Locale;

/** The quantities that a {@link Valuation} estimates, with the names of their columns in a priced portfolio. */
public enum PricedQuantity {
    PRICE,
    DELTA,
    GAMMA,
    VEGA;

    /** Returns the name of the value's column, such as {@code delta}. */
    public String valueName() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Returns the name of the standard error's column, such as {@code delta_standard_error}. */
    public String errorName() {
        return this == PRICE ? "standard_error" : valueName() + "_standard_error";
    }

    /**
     * Returns this quantity of a valuation.
     *
     * @throws java.util.NoSuchElementException if it is a Greek, and the valuation has none
     */
    public Estimate of(Valuation valuation) {
        return switch (this) {
            case PRICE -> valuation.price();
            case DELTA -> valuation.greeks().orElseThrow().delta();
            case GAMMA -> valuation.greeks().orElseThrow().gamma();
            case VEGA -> valuation.greeks().orElseThrow().vega();
        };
    }
}
