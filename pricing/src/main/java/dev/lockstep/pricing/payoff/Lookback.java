package dev.lockstep.pricing.payoff;

import dev.lockstep.pricing.program.Real;
import dev.lockstep.pricing.program.Variable;
import java.util.Set;
import java.util.function.Supplier;

/** A call that buys at the lowest price seen, or a put that sells at the highest. The spot counts as seen. */
final class Lookback implements Payoff {
    @Override
    public Set<String> terms() {
        return Set.of("dates");
    }

    @Override
    public Shape shape(Terms terms) {
        return Shape.SEES_START;
    }

    @Override
    public Supplier<Outcome> follow(Path path, Terms terms) {
        Real sign = path.of(terms.sign());
        Variable least = path.recorder().variable(0);
        path.onDate(() -> least.set(least.get().min(path.logGrowth().times(sign))));
        return () -> {
            Real gain =
                    path.logGrowth().exp().minus(least.get().times(sign).exp()).times(sign);
            return path.outcome(path.discounted(path.spot().times(gain)), path.prices());
        };
    }
}
