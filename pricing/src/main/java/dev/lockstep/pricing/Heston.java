package dev.lockstep.pricing;

/**
 * Heston's stochastic volatility model: one asset whose variance follows dv = kappa (theta - v) dt + xi √v dW.
 *
 * @param v0 the variance today
 * @param kappa the speed of mean reversion
 * @param theta the long-run variance
 * @param xi the volatility of the variance
 * @param rho the correlation between the moves of the asset and of its variance
 */
public record Heston(
        double spot, double rate, double dividend, double v0, double kappa, double theta, double xi, double rho)
        implements Model {
    /** The maximum of {@code v0} and {@code theta}. */
    public static final double MAX_VARIANCE = 100;

    public Heston {
        TermLimits.requireLevel("spot", spot);
        TermLimits.requireRate("rate", rate);
        TermLimits.requireRate("dividend", dividend);
        TermLimits.require("v0", v0, 0, MAX_VARIANCE);
        TermLimits.require("kappa", kappa, 0, 1000);
        TermLimits.require("theta", theta, 0, MAX_VARIANCE);
        TermLimits.require("xi", xi, 0, 100);
        TermLimits.require("rho", rho, -1, 1);
    }
}
