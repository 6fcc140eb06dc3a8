package dev.lockstep.pricing.payoff;

import dev.lockstep.pricing.Asset;
import dev.lockstep.pricing.program.Real;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** A call or put on the mean of the assets' prices at maturity. Its control is the option on their geometric mean. */
final class Basket implements Payoff {
    @Override
    public boolean takesSeveralAssets() {
        return true;
    }

    @Override
    public Supplier<Outcome> follow(Path path, Terms terms) {
        return () -> {
            List<Real> prices = path.prices();
            Real value = path.vanilla(path.mean(prices));
            return path.dynamics()
                    .lognormal()
                    .map(model -> new Outcome(
                            value, path.vanilla(geometricMean(path)), ClosedForms.geometric(model, terms, 1)))
                    .orElseGet(() -> path.outcome(value, prices));
        };
    }

    /** From the growths, whose logarithms are small and so lose no digits. */
    private static Real geometricMean(Path path) {
        List<Asset> assets = path.dynamics().assets();
        double logSpots = 0;
        var logs = new ArrayList<Real>();
        for (int i = 0; i < assets.size(); i++) {
            logSpots += StrictMath.log(assets.get(i).spot());
            logs.add(path.motion().logGrowth(i));
        }
        return path.mean(logs).exp().times(path.of(StrictMath.exp(logSpots / assets.size())));
    }
}
