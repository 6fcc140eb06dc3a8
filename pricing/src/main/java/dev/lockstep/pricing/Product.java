package dev.lockstep.pricing;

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
