package dev.lockstep.pricing.payoff;

import dev.lockstep.pricing.program.Real;
import dev.lockstep.pricing.program.Variable;
import java.util.Set;
import java.util.function.Supplier;

/** A call or put on the geometric mean of the prices at the dates. */
final class GeometricAsian implements Payoff {
    @Override
    public Set<String> terms() {
        return Set.of("strike", "dates");
    }

    @Override
    public Supplier<Outcome> follow(Path path, Terms terms) {
        Variable logs = path.recorder().variable(0);
        path.onDate(() -> logs.add(path.logGrowth()));
        return () -> path.outcome(value(path, terms, logs.get()), path.prices());
    }

    static Real value(Path path, Terms terms, Real sumOfLogs) {
        return path.vanilla(
                path.spot().times(sumOfLogs.over(path.of(terms.dates())).exp()));
    }
}
