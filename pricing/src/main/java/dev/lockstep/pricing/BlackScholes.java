package dev.lockstep.pricing;

import java.util.List;
import java.util.Objects;

/**
 * The Black-Scholes model, in which up to 32 assets follow geometric Brownian motion.
 *
 * @param correlations empty for one asset. For several, either one correlation for all pairs, or the upper triangle of
 *     the correlation matrix, row by row
 */
public record BlackScholes(double rate, List<Asset> assets, List<Double> correlations) implements Model {
    public BlackScholes {
        assets = List.copyOf(assets);
        correlations = List.copyOf(correlations);
        TermLimits.requireRate("rate", rate);
        int count = assets.size();
        if (count < 1 || count > TermLimits.MAX_ASSETS) {
            throw new InvalidOptionException(
                    "spot", "a model has from 1 to " + TermLimits.MAX_ASSETS + " assets, not " + count);
        }
        int pairs = count * (count - 1) / 2;
        if (correlations.size() != 1 && correlations.size() != pairs) {
            String need = pairs > 1
                    ? "give one for all pairs, or one for each of the " + pairs + " pairs"
                    : "give " + (pairs == 1 ? "one" : "none");
            String fault = correlations.isEmpty()
                    ? "the correlation is missing"
                    : "there are " + correlations.size() + " correlations";
            throw new InvalidOptionException(
                    "correlation", fault + ": for " + count + (count == 1 ? " asset, " : " assets, ") + need);
        }
        correlations.forEach(correlation -> TermLimits.require("correlation", correlation, -1, 1));
        var _ = Correlations.factor(count, correlations);
    }

    /** Creates a model of one asset that pays no dividend. */
    public static BlackScholes of(double spot, double rate, double volatility) {
        return new BlackScholes(rate, List.of(new Asset(spot, volatility, 0)), List.of());
    }

    /** Returns the correlation of two assets, which are given by their indexes in {@link #assets}. */
    public double correlation(int one, int other) {
        return Correlations.between(
                assets.size(),
                correlations,
                Objects.checkIndex(one, assets.size()),
                Objects.checkIndex(other, assets.size()));
    }

    /** Computes the lower triangular matrix whose product with its transpose is the correlation matrix. */
    public double[][] choleskyFactor() {
        return Correlations.factor(assets.size(), correlations);
    }
}
