package dev.lockstep.pricing;

import dev.lockstep.pricing.payoff.Payoff;
import java.util.Locale;
import java.util.Set;

/** What an option pays. Later releases may add products. */
public enum Product {
    EUROPEAN,
    /** Pays 1 if it ends in the money. */
    DIGITAL,
    ASIAN_ARITHMETIC,
    ASIAN_GEOMETRIC,
    BARRIER,
    /** With a floating strike. */
    LOOKBACK,
    /** With equal weights. */
    BASKET,
    /** On the highest of the assets. */
    BEST_OF,
    BERMUDAN;

    /** Which of {@code strike}, {@code dates}, {@code barrier} and {@code barrier_type} it needs. */
    public Set<String> terms() {
        return Payoff.of(this).terms();
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
