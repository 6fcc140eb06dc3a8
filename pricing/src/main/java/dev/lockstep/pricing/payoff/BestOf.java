package dev.lockstep.pricing.payoff;

import dev.lockstep.pricing.program.Real;
import java.util.List;
import java.util.function.Supplier;

/** A call or put on the highest of the assets' prices at maturity. */
final class BestOf implements Payoff {
    @Override
    public boolean takesSeveralAssets() {
        return true;
    }

    @Override
    public Supplier<Outcome> follow(Path path, Terms terms) {
        return () -> {
            List<Real> prices = path.prices();
            return path.outcome(path.vanilla(prices.stream().reduce(Real::max).orElseThrow()), prices);
        };
    }
}
