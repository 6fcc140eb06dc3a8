package dev.lockstep.pricing.payoff;

import dev.lockstep.pricing.BarrierType;
import dev.lockstep.pricing.OptionType;
import java.io.Serializable;

/**
 * An option's terms, already checked. Those that its product does not use mean nothing, except that a product without
 * dates has one.
 */
public record ContractTerms(
        OptionType type,
        double strike,
        double maturity,
        int dates,
        boolean continuous,
        double barrier,
        BarrierType barrierType)
        implements Serializable {
    /** Returns 1 for a call, and -1 for a put. */
    double sign() {
        return type == OptionType.CALL ? 1 : -1;
    }
}
