package dev.lockstep.pricing;

/** One asset of a {@link BlackScholes} model, with a continuous dividend yield. */
public record Asset(double spot, double volatility, double dividend) {
    public Asset {
        Limits.requireLevel("spot", spot);
        Limits.require("volatility", volatility, 0, 100);
        Limits.requireRate("dividend", dividend);
    }
}
