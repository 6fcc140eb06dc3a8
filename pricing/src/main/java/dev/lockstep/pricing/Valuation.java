package dev.lockstep.pricing;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a {@link Pricer} found for one option. */
public final class Valuation {
    private final List<Estimate> estimates;
    private final long paths;
    private final Optional<String> warning;

    /** From the price, and then none or all of the Greeks. */
    Valuation(List<Estimate> estimates, long paths, Optional<String> warning) {
        this.warning = warning;
        this.estimates = List.copyOf(estimates);
        this.paths = paths;
    }

    public Estimate price() {
        return estimates.getFirst();
    }

    /** How many paths were simulated. An antithetic pair is two, and an option with no randomness takes one. */
    public long paths() {
        return paths;
    }

    /** Present if {@link PricerOptions#withGreeks} asked for them. */
    public Optional<Greeks> greeks() {
        return estimates.size() == 1
                ? Optional.empty()
                : Optional.of(new Greeks(estimates.get(1), estimates.get(2), estimates.get(3)));
    }

    /** Why the standard errors may be too small, if there is a known reason. It is for people to read. */
    public Optional<String> warning() {
        return warning;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Valuation that
                && estimates.equals(that.estimates)
                && paths == that.paths
                && warning.equals(that.warning);
    }

    @Override
    public int hashCode() {
        return Objects.hash(estimates, paths, warning);
    }

    @Override
    public String toString() {
        return price().value() + " ± " + price().standardError() + " from " + paths + " paths"
                + greeks().map(greeks -> ", " + greeks).orElse("");
    }
}
