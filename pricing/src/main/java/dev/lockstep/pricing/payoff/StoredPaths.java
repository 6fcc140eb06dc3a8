package dev.lockstep.pricing.payoff;

import dev.lockstep.runtime.Monitor;
import java.util.concurrent.CancellationException;

/** Paths of one asset, kept for a regression. Factor 0 is the logarithm of the growth, and the motion's others follow. */
public final class StoredPaths {
    private final int factors;
    private final Monitor monitor;

    /** By date and then factor, a value for each path. */
    private final float[][] columns;

    public StoredPaths(int factors, float[][] columns, Monitor monitor) {
        this.monitor = monitor;
        this.factors = factors;
        this.columns = columns;
    }

    /** Learning from many paths is slow, and should ask this now and then. */
    void stopIfCancelled() {
        if (monitor.cancelled()) {
            throw new CancellationException();
        }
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
