package dev.lockstep.pricing;

import dev.lockstep.pricing.model.Correlations;
import java.util.List;

/**
 * Up to 32 assets in geometric Brownian motion.
 *
 * @param correlations none for one asset; else one for all pairs, or the upper triangle of the matrix, row by row
 */
public record BlackScholes(double rate, List<Asset> assets, List<Double> correlations) implements Model {
    public BlackScholes {
        assets = List.copyOf(assets);
        correlations = List.copyOf(correlations);
        Limits.requireRate("rate", rate);
        int count = assets.size();
        if (count < 1 || count > Limits.MAX_ASSETS) {
            throw new InvalidOptionException(
                    "spot", "a model has from 1 to " + Limits.MAX_ASSETS + " assets, not " + count);
        }
        int pairs = count * (count - 1) / 2;
        if (correlations.size() != 1 && correlations.size() != pairs) {
            String need = count + (count == 1 ? " asset needs no" : " assets need one") + " correlation"
                    + (pairs > 1 ? " for all pairs, or " + pairs : "");
            throw new InvalidOptionException(
                    "correlation",
                    correlations.isEmpty()
                            ? "the correlation is missing: " + need
                            : need + ", not " + correlations.size());
        }
        correlations.forEach(correlation -> Limits.require("correlation", correlation, -1, 1));
        var _ = Correlations.factor(count, correlations);
    }

    /** One asset that pays no dividend. */
    public static BlackScholes of(double spot, double rate, double volatility) {
        return new BlackScholes(rate, List.of(new Asset(spot, volatility, 0)), List.of());
    }
}
