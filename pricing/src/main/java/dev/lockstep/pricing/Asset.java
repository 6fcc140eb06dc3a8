package dev.lockstep.pricing;

import java.io.Serializable;

/**
 * One asset of a {@link BlackScholes} model.
 *
 * @param spot the price today
 * @param volatility the annual volatility, such as 0.2 for 20%
 * @param dividend the continuous annual dividend yield
 */
public record Asset(double spot, double volatility, double dividend) implements Serializable {
    /** The maximum volatility. An option also limits the volatility times the square root of its maturity. */
    public static final double MAX_VOLATILITY = 100;

    public Asset {
        TermLimits.requireLevel("spot", spot);
        TermLimits.require("volatility", volatility, 0, MAX_VOLATILITY);
        TermLimits.requireRate("dividend", dividend);
    }
}
