package dev.lockstep.pricing;

import java.io.Serializable;

/** How the assets move. Rates are continuously compounded, and a year is the unit of time. Later releases may add models. */
public sealed interface Model extends Serializable permits BlackScholes, Heston {
    /** The risk-free rate. */
    double rate();
}
