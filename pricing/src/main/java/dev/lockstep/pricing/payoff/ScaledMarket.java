package dev.lockstep.pricing.payoff;

import dev.lockstep.pricing.Asset;
import dev.lockstep.pricing.model.Dynamics;
import dev.lockstep.pricing.model.PathState;
import dev.lockstep.pricing.model.Tilt;
import java.util.Arrays;

/** Gives a model's spots, forwards and strikes in a unit of money that keeps every path within the range of a float. */
public record ScaledMarket(Dynamics dynamics, double unit) {
    /** Below this standard deviation of a log price, a price held as a float would lose too many digits of its move. */
    private static final double SMALL_DEVIATION = 0.01;

    /** The same limit for each date of a sum, because a sum loses moves that are smaller than its last few bits. */
    private static final double SMALL_DEVIATION_PER_DATE = 0x1p-18;

    /** Chooses a power of two near the highest spot as the unit, so that scaling causes no rounding. */
    public static ScaledMarket of(Dynamics dynamics) {
        double highest =
                dynamics.assets().stream().mapToDouble(Asset::spot).max().orElseThrow();
        return new ScaledMarket(dynamics, Math.scalb(1.0, Math.getExponent(highest)));
    }

    int assets() {
        return dynamics.assets().size();
    }

    double maturity() {
        return dynamics.maturity();
    }

    public double spot(int asset) {
        return dynamics.assets().get(asset).spot() / unit;
    }

    /** Returns the cost of carry, which is the rate at which an asset's forward price grows. */
    double carry(int asset) {
        return dynamics.rate() - dynamics.assets().get(asset).dividend();
    }

    /** Returns an asset's forward price divided by its spot. */
    double growth(int asset, double years) {
        return StrictMath.exp(carry(asset) * years);
    }

    double forward(int asset) {
        return spot(asset) * growth(asset, maturity());
    }

    /** Returns the covariances of the assets' log returns at maturity, in Black-Scholes. */
    double[][] covariances() {
        var covariances = new double[assets()][assets()];
        for (int i = 0; i < assets(); i++) {
            int row = i;
            Arrays.setAll(covariances[i], column -> dynamics.lognormal().covariance(row, column) * maturity());
        }
        return covariances;
    }

    double strike(ContractTerms terms) {
        return terms.strike() / unit;
    }

    double discount(double years) {
        return StrictMath.exp(-dynamics.rate() * years);
    }

    /** Returns today's value of one unit that is paid at maturity. */
    double unitValue() {
        return unit * discount(maturity());
    }

    /** Returns the log return that turns a forward price into a level. It is finite even for a level of 0. */
    static double logReturn(double level, double forward) {
        return Math.max(-2 * PathState.MAX_LOG_RETURN, StrictMath.log(level / forward));
    }

    /**
     * Returns the tilt that takes the only asset to a log return at a given time, and has the power {@code base}
     * afterwards.
     */
    Tilt toward(double base, double years, double logReturn) {
        return years < maturity()
                ? dynamics.toward(base, new double[] {years, maturity()}, new double[] {logReturn, Double.NaN})
                : dynamics.toward(base, new double[] {maturity()}, new double[] {logReturn});
    }

    /**
     * Chooses how to represent prices that are compared with a reference, and may be summed over the given number of
     * dates.
     */
    PriceLevels levels(double reference, int dates) {
        double min = Math.max(SMALL_DEVIATION, SMALL_DEVIATION_PER_DATE * dates);
        boolean relative =
                dynamics.assets().stream().anyMatch(asset -> asset.volatility() * Math.sqrt(maturity()) < min);
        return new PriceLevels(relative, relative ? reference : 0);
    }
}
