package dev.lockstep.pricing.payoff;

/** Paths of one asset, kept for a regression. Factor 0 is the logarithm of the growth, and the motion's others follow. */
public final class StoredPaths {
    private final int factors;

    /** By date and then factor, a value for each path. */
    private final float[][] columns;

    public StoredPaths(int factors, float[][] columns) {
        this.factors = factors;
        this.columns = columns;
    }

    int count() {
        return columns[0].length;
    }

    int factors() {
        return factors;
    }

    float[] column(int date, int factor) {
        return columns[date * factors + factor];
    }
}
