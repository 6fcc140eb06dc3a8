package dev.lockstep.pricing.estimate;

import dev.lockstep.pricing.Model;
import dev.lockstep.pricing.Product;
import dev.lockstep.pricing.VarianceReduction;
import dev.lockstep.pricing.engine.cpu.CpuEngine;
import dev.lockstep.pricing.model.Dynamics;
import dev.lockstep.pricing.payoff.Payoff;
import dev.lockstep.pricing.payoff.Terms;
import dev.lockstep.runtime.Monitor;

/**
 * All that an option's {@link Estimator} depends on, as plain values that can go to another machine.
 *
 * @param paths the most that will be priced
 */
public record Recipe(
        Product product,
        Model model,
        Terms terms,
        int stepsPerYear,
        long paths,
        long seed,
        boolean greeks,
        VarianceReduction reduction) {
    public Dynamics dynamics() {
        return Dynamics.of(model, terms.maturity(), terms.dates(), stepsPerYear);
    }

    /** Whether the estimator takes a regression to make. */
    public boolean learns() {
        return Payoff.of(product).learns();
    }

    /** The estimator of a payoff that does not learn. */
    public Estimator record(Dynamics dynamics) {
        Payoff payoff = Payoff.of(product);
        return Estimator.of(terms, dynamics, _ -> payoff, greeks, reduction);
    }

    /** The estimator of a payoff that learns. It runs on the calling thread. */
    public Estimator fit(CpuEngine engine, Monitor monitor) {
        Dynamics dynamics = dynamics();
        return Estimator.of(
                terms,
                dynamics,
                Regression.fitter(terms, dynamics, Payoff.of(product), paths, seed, engine, monitor),
                greeks,
                reduction);
    }
}
