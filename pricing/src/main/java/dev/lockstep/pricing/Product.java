package dev.lockstep.pricing;

import dev.lockstep.pricing.payoff.ArithmeticAsian;
import dev.lockstep.pricing.payoff.Barrier;
import dev.lockstep.pricing.payoff.Basket;
import dev.lockstep.pricing.payoff.Bermudan;
import dev.lockstep.pricing.payoff.BestOf;
import dev.lockstep.pricing.payoff.Digital;
import dev.lockstep.pricing.payoff.European;
import dev.lockstep.pricing.payoff.GeometricAsian;
import dev.lockstep.pricing.payoff.Lookback;
import dev.lockstep.pricing.payoff.Payoff;
import java.util.Locale;
import java.util.Set;

/** What an option pays. Later releases may add products. */
public enum Product {
    EUROPEAN(new European()),
    /** Pays 1 if it ends in the money. */
    DIGITAL(new Digital()),
    ASIAN_ARITHMETIC(new ArithmeticAsian()),
    ASIAN_GEOMETRIC(new GeometricAsian()),
    BARRIER(new Barrier()),
    /** With a floating strike. */
    LOOKBACK(new Lookback()),
    /** With equal weights. */
    BASKET(new Basket()),
    /** On the highest of the assets. */
    BEST_OF(new BestOf()),
    BERMUDAN(new Bermudan());

    @SuppressWarnings("ImmutableEnumChecker") // These payoffs hold no state.
    final Payoff payoff;

    Product(Payoff payoff) {
        this.payoff = payoff;
    }

    /** Which of {@code strike}, {@code dates}, {@code barrier} and {@code barrier_type} it needs. */
    public Set<String> terms() {
        return payoff.terms();
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
