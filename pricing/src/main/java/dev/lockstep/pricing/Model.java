package dev.lockstep.pricing;

import java.io.Serializable;

/**
 * Describes how the assets move. Rates are continuously compounded, and time is measured in years. Later releases may
 * add models.
 */
public sealed interface Model extends Serializable permits BlackScholes, Heston {
    /** Returns the risk-free interest rate. */
    double rate();
}
