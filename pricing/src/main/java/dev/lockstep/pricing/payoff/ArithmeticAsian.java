package dev.lockstep.pricing.payoff;

import dev.lockstep.pricing.Asset;
import dev.lockstep.pricing.program.Real;
import dev.lockstep.pricing.program.Variable;
import java.util.Set;
import java.util.function.Supplier;

/** A call or put on the mean of the prices at the dates. Its control is the geometric option, or else the mean itself. */
final class ArithmeticAsian implements Payoff {
    @Override
    public Set<String> terms() {
        return Set.of("strike", "dates");
    }

    @Override
    public Supplier<Outcome> follow(Path path, Terms terms) {
        Variable growths = path.recorder().variable(0);
        Variable logs = path.recorder().variable(0);
        path.onDate(() -> {
            Real log = path.logGrowth();
            growths.add(log.exp());
            logs.add(log);
        });
        return () -> {
            Real mean = path.spot().times(growths.get().over(path.of(terms.dates())));
            Real value = path.vanilla(mean);
            return path.dynamics()
                    .lognormal()
                    .map(model -> new Outcome(
                            value,
                            GeometricAsian.value(path, terms, logs.get()),
                            ClosedForms.geometric(model, terms, terms.dates())))
                    .orElseGet(() -> new Outcome(value, mean, meanForward(path, terms)));
        };
    }

    private static double meanForward(Path path, Terms terms) {
        Asset asset = path.dynamics().assets().getFirst();
        double sum = 0;
        for (int date = 1; date <= terms.dates(); date++) {
            sum += path.forward(asset, terms.maturity() * date / terms.dates());
        }
        return sum / terms.dates();
    }
}
