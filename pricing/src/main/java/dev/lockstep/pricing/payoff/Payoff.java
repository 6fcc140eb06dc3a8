package dev.lockstep.pricing.payoff;

import dev.lockstep.pricing.Product;
import dev.lockstep.runtime.Monitor;

/** Defines one product. The definition is written once, and serves all models, devices and Greeks. */
public interface Payoff {
    static Payoff of(Product product) {
        return switch (product) {
            case EUROPEAN -> new EuropeanPayoff();
            case DIGITAL -> new DigitalPayoff();
            case ASIAN_ARITHMETIC -> new ArithmeticAsianPayoff();
            case ASIAN_GEOMETRIC -> new GeometricAsianPayoff();
            case BARRIER -> new BarrierPayoff();
            case LOOKBACK -> new LookbackPayoff();
            case BASKET -> new BasketPayoff();
            case BEST_OF -> new BestOfPayoff();
            case BERMUDAN -> new BermudanPayoff();
        };
    }

    /**
     * Returns whether the product allows early exercise. Its plan is then slow to make, as it needs an exercise
     * boundary.
     */
    default boolean exercisesEarly() {
        return false;
    }

    /** Plans the simulation of one option. Only a payoff with early exercise asks the monitor whether to stop. */
    PayoffPlan plan(ScaledMarket market, ContractTerms terms, Monitor monitor);
}
