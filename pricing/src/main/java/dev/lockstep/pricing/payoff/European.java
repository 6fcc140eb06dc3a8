package dev.lockstep.pricing.payoff;

import dev.lockstep.pricing.program.Real;
import java.util.List;
import java.util.function.Supplier;

/** A call or put on the price at maturity. */
final class European implements Payoff {
    @Override
    public Supplier<Outcome> follow(Path path, Terms terms) {
        return () -> {
            Real price = path.price();
            return path.outcome(path.vanilla(price), List.of(price));
        };
    }
}
