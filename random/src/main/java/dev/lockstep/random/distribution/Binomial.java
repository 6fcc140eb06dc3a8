package dev.lockstep.random.distribution;

import java.util.List;

/** Gives binomial counts, by inversion. It counts the rarer of the two outcomes. */
public final class Binomial implements Transform {
    private final long trials;
    private final double p;
    private final CountQuantile rarer;

    public Binomial(long trials, double p) {
        if (trials < 0 || trials > (long) MAX_PARAMETER) {
            throw new IllegalArgumentException("a binomial has 0 to 1e15 trials, not " + trials);
        }
        if (!(p >= 0 && p <= 1)) {
            throw new IllegalArgumentException("a binomial's probability must be from 0 to 1, not " + p);
        }
        this.trials = trials;
        this.p = p;
        double n = (double) trials;
        double smaller = p > 0.5 ? 1 - p : p;
        rarer = new CountQuantile(n * smaller, Math.fma(n, smaller, -(n * smaller)), smaller, n);
    }

    @Override
    public ValueKind kind() {
        return ValueKind.BINOMIAL;
    }

    @Override
    public long bits(long high, long low) {
        return p > 0.5 ? trials - rarer.of(~high) : rarer.of(high);
    }

    @Override
    public List<Number> parameters() {
        return List.of(trials, p);
    }
}
