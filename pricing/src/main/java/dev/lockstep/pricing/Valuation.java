package dev.lockstep.pricing;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The result of pricing one option. */
public final class Valuation {
    private final List<Estimate> estimates;
    private final long paths;
    private final Optional<String> warning;

    /** Takes the estimate of the price, followed by either no Greeks or all three. */
    Valuation(List<Estimate> estimates, long paths, Optional<String> warning) {
        this.warning = warning;
        this.estimates = List.copyOf(estimates);
        this.paths = paths;
    }

    public Estimate price() {
        return estimates.getFirst();
    }

    /**
     * Returns the number of paths simulated. An antithetic pair counts as two, and a deterministic option takes one.
     */
    public long paths() {
        return paths;
    }

    /** Returns the Greeks, if {@link PricerOptions#withGreeks} asked for them. */
    public Optional<Greeks> greeks() {
        return estimates.size() == 1
                ? Optional.empty()
                : Optional.of(new Greeks(estimates.get(1), estimates.get(2), estimates.get(3)));
    }

    /** Returns a message for people if there is a known reason why the standard errors may be too small. */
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
