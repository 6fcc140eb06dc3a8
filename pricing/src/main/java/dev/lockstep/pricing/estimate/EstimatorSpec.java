package dev.lockstep.pricing.estimate;

import dev.lockstep.pricing.Model;
import dev.lockstep.pricing.Product;
import dev.lockstep.pricing.VarianceReduction;
import dev.lockstep.pricing.model.Dynamics;
import dev.lockstep.pricing.model.TimeResolution;
import dev.lockstep.pricing.payoff.ContractTerms;
import dev.lockstep.pricing.payoff.Payoff;
import dev.lockstep.pricing.payoff.ScaledMarket;
import dev.lockstep.pricing.spi.FitTask;
import dev.lockstep.runtime.Monitor;

/** Everything on which an option's {@link Estimator} depends, as plain values that can be sent to another machine. */
public record EstimatorSpec(
        Product product,
        Model model,
        ContractTerms terms,
        TimeResolution resolution,
        boolean greeks,
        VarianceReduction reduction)
        implements FitTask {
    public Dynamics dynamics() {
        return Dynamics.of(model, terms.maturity(), terms.dates(), resolution);
    }

    /** Returns whether building the estimator is slow, because an exercise boundary must be fitted first. */
    public boolean exercisesEarly() {
        return Payoff.of(product).exercisesEarly();
    }

    @Override
    public int dates() {
        return terms.dates();
    }

    /** Builds the estimator on the calling thread, and first fits an exercise boundary if the product has one. */
    @Override
    public Estimator run(Monitor monitor) {
        ScaledMarket market = ScaledMarket.of(dynamics());
        return Estimator.of(market, Payoff.of(product).plan(market, terms, monitor), greeks, reduction);
    }
}
