package dev.lockstep.random.distribution;

import java.util.List;

/** Gives Poisson counts, by inversion. */
public final class Poisson implements Transform {
    private final double mean;
    private final CountQuantile quantile;

    public Poisson(double mean) {
        if (!(mean >= 0 && mean <= MAX_PARAMETER)) {
            throw new IllegalArgumentException("a Poisson's mean must be from 0 to 1e15, not " + mean);
        }
        this.mean = mean;
        quantile = new CountQuantile(mean, 0, 0, 2 * MAX_PARAMETER);
    }

    @Override
    public ValueKind kind() {
        return ValueKind.POISSON;
    }

    @Override
    public long bits(long high, long low) {
        return quantile.of(high);
    }

    @Override
    public List<Number> parameters() {
        return List.of(mean);
    }
}
