package dev.lockstep.pricing.payoff;

import dev.lockstep.pricing.program.Real;
import java.util.List;
import java.util.function.Supplier;

/** Pays 1 if the price at maturity is strictly in the money. */
final class Digital implements Payoff {
    @Override
    public Shape shape(Terms terms) {
        return Shape.JUMPS;
    }

    @Override
    public Supplier<Outcome> follow(Path path, Terms terms) {
        return () -> {
            Real price = path.price();
            Real payment = path.moneyness(price)
                    .ifPositive(path.recorder().constant(1), path.recorder().constant(0));
            return path.outcome(path.discounted(payment), List.of(price));
        };
    }
}
