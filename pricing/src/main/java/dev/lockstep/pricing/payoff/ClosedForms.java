package dev.lockstep.pricing.payoff;

import dev.lockstep.pricing.Asset;
import dev.lockstep.pricing.BlackScholes;
import dev.lockstep.pricing.model.Correlations;
import java.util.List;

/** Black-Scholes prices of options on geometric means, which serve as control variates. */
final class ClosedForms {
    /** Beyond this many deviations, the normal distribution is 0 or 1 to double precision. */
    private static final double FAR = 8.3;

    private ClosedForms() {}

    /** A call or put on the geometric mean over all assets, and over so many even dates. */
    static double geometric(BlackScholes model, Terms terms, int dates) {
        List<Asset> assets = model.assets();
        int count = assets.size();
        double meanTime = terms.maturity() * (dates + 1.0) / (2.0 * dates);
        double sharedTime = meanTime * (2.0 * dates + 1) / (3.0 * dates);
        double mean = 0;
        double variance = 0;
        for (int i = 0; i < count; i++) {
            Asset asset = assets.get(i);
            double drift = model.rate() - asset.dividend() - asset.volatility() * asset.volatility() / 2;
            mean += (StrictMath.log(asset.spot()) + drift * meanTime) / count;
            for (int j = 0; j < count; j++) {
                double correlation = Correlations.between(count, model.correlations(), i, j);
                variance += correlation * asset.volatility() * assets.get(j).volatility() * sharedTime / count / count;
            }
        }
        double forward = StrictMath.exp(mean + variance / 2);
        return StrictMath.exp(-model.rate() * terms.maturity()) * black(terms, forward, variance);
    }

    private static double black(Terms terms, double forward, double variance) {
        double sign = terms.sign();
        if (variance <= 0) {
            return Math.max(0, sign * (forward - terms.strike()));
        }
        double deviation = Math.sqrt(variance);
        double d = StrictMath.log(forward / terms.strike()) / deviation + deviation / 2;
        return sign * (forward * normal(sign * d) - terms.strike() * normal(sign * (d - deviation)));
    }

    /** The distribution function, as a half plus the density times x + x³/3 + x⁵/15 + …, whose terms have one sign. */
    private static double normal(double x) {
        if (Math.abs(x) > FAR) {
            return x > 0 ? 1 : 0;
        }
        double sum = 0;
        double term = x;
        for (int odd = 3; sum + term != sum; odd += 2) {
            sum += term;
            term *= x * x / odd;
        }
        return 0.5 + sum * StrictMath.exp(-x * x / 2) / Math.sqrt(2 * Math.PI);
    }
}
