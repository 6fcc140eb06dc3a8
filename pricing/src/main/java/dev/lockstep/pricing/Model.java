package dev.lockstep.pricing;

/** How the assets move. Rates are continuously compounded, and a year is the unit of time. Later releases may add models. */
public sealed interface Model permits BlackScholes, Heston {
    /** The risk-free rate. */
    double rate();
}
