package dev.lockstep.pricing;

import java.util.Locale;
import java.util.Set;

/** The kinds of contract, which differ in what they pay. Later releases may add products. */
public enum Product {
    EUROPEAN,
    /** Pays 1 if it ends in the money. */
    DIGITAL,
    ASIAN_ARITHMETIC,
    ASIAN_GEOMETRIC,
    BARRIER,
    /** A lookback option with a floating strike. */
    LOOKBACK,
    /** An option on the equally weighted mean of several assets. */
    BASKET,
    /** An option on the highest of several assets. */
    BEST_OF,
    BERMUDAN;

    /** Returns which of {@code strike}, {@code dates}, {@code barrier} and {@code barrier_type} the product uses. */
    public Set<String> terms() {
        return switch (this) {
            case EUROPEAN, DIGITAL, BASKET, BEST_OF -> Set.of("strike");
            case ASIAN_ARITHMETIC, ASIAN_GEOMETRIC, BERMUDAN -> Set.of("strike", "dates");
            case BARRIER -> Set.of("strike", "dates", "barrier", "barrier_type");
            case LOOKBACK -> Set.of("dates");
        };
    }

    boolean takesSeveralAssets() {
        return this == BASKET || this == BEST_OF;
    }

    boolean canBeContinuous() {
        return this == BARRIER;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
