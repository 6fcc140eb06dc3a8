package dev.lockstep.pricing;

import dev.lockstep.pricing.model.Dynamics;
import dev.lockstep.pricing.payoff.Terms;
import java.util.Optional;

/** The known cases in which a standard error says too little. */
final class Warnings {
    /** A smaller deviation of the logarithm spans under a thousand floats. */
    private static final double LEAST_DEVIATION = 1e-4;

    /** A sum over the dates loses a move of less than its last few bits. */
    private static final double DEVIATION_PER_DATE = 0x1p-21;

    private Warnings() {}

    static Optional<String> of(Dynamics dynamics, Terms terms) {
        double maturity = terms.maturity();
        double least = Math.max(LEAST_DEVIATION, DEVIATION_PER_DATE * terms.dates());
        if (dynamics.heavyTailed(maturity)) {
            return Optional.of(
                    "the asset's upper tail is too heavy to sample well, so the true errors may be much larger");
        }
        if (dynamics.assets().stream().allMatch(asset -> asset.volatility() * Math.sqrt(maturity) < least)) {
            return Optional.of(
                    "the asset moves too little for single precision, so the true errors may be much larger");
        }
        return Optional.empty();
    }

    static Optional<String> of(Estimate price) {
        return price.standardError() == 0
                ? Optional.of("no path paid anything, so the price is 0, or too small for these paths to find")
                : Optional.empty();
    }
}
