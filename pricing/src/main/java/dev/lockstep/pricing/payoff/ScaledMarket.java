package dev.lockstep.pricing.payoff;

import dev.lockstep.pricing.Asset;
import dev.lockstep.pricing.model.Dynamics;
import dev.lockstep.pricing.model.PathState;
import dev.lockstep.pricing.model.Tilt;
import java.util.Arrays;

/** A model's forward prices, in a unit that keeps every path within the range of floats. */
public record ScaledMarket(Dynamics dynamics, double unit) {
    /** Below this deviation of a logarithm, a float price would lose too many digits of its move. */
    private static final double SMALL_DEVIATION = 0.01;

    /** A sum over the dates loses moves of less than its last few bits. */
    private static final double SMALL_DEVIATION_PER_DATE = 0x1p-18;

    /** The unit is a power of two near the highest spot, so scaling by it rounds nothing. */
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

    /** The rate at which an asset's forward price grows. */
    double carry(int asset) {
        return dynamics.rate() - dynamics.assets().get(asset).dividend();
    }

    /** An asset's forward price over its spot. */
    double growth(int asset, double years) {
        return StrictMath.exp(carry(asset) * years);
    }

    double forward(int asset) {
        return spot(asset) * growth(asset, maturity());
    }

    /** Of the assets' positions at maturity, in Black-Scholes. */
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

    /** What one unit at maturity is worth today. */
    double unitValue() {
        return unit * discount(maturity());
    }

    /** The position at which a forward price becomes a level. It is finite even for a level of 0. */
    static double logReturn(double level, double forward) {
        return Math.max(-2 * PathState.MAX_LOG_RETURN, StrictMath.log(level / forward));
    }

    /** The tilt that takes the one asset to a position at a time, and leaves it to a base power from then on. */
    Tilt toward(double base, double years, double logReturn) {
        return years < maturity()
                ? dynamics.toward(base, new double[] {years, maturity()}, new double[] {logReturn, Double.NaN})
                : dynamics.toward(base, new double[] {maturity()}, new double[] {logReturn});
    }

    /** For prices that are compared with a reference, and perhaps summed over so many dates. */
    PriceLevels levels(double reference, int dates) {
        double min = Math.max(SMALL_DEVIATION, SMALL_DEVIATION_PER_DATE * dates);
        boolean relative =
                dynamics.assets().stream().anyMatch(asset -> asset.volatility() * Math.sqrt(maturity()) < min);
        return new PriceLevels(relative, relative ? reference : 0);
    }
}
