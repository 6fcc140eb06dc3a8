package dev.lockstep.cli.price;

import dev.lockstep.pricing.Estimate;
import dev.lockstep.pricing.Valuation;
import java.util.List;
import java.util.Locale;

/** The estimates that every form of output reports, and their names there. */
enum Figure {
    PRICE,
    DELTA,
    GAMMA,
    VEGA;

    static List<Figure> greeks(boolean wanted) {
        return wanted ? List.of(DELTA, GAMMA, VEGA) : List.of();
    }

    String valueName() {
        return name().toLowerCase(Locale.ROOT);
    }

    String errorName() {
        return this == PRICE ? "standard_error" : valueName() + "_standard_error";
    }

    Estimate of(Valuation valuation) {
        return switch (this) {
            case PRICE -> valuation.price();
            case DELTA -> valuation.greeks().orElseThrow().delta();
            case GAMMA -> valuation.greeks().orElseThrow().gamma();
            case VEGA -> valuation.greeks().orElseThrow().vega();
        };
    }
}
