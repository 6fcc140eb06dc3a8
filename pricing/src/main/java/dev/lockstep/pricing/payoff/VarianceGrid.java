package dev.lockstep.pricing.payoff;

import dev.lockstep.pricing.model.Dynamics;
import dev.lockstep.pricing.model.HestonDynamics;
import dev.lockstep.pricing.program.ProgramRecorder;
import dev.lockstep.pricing.program.Real;
import java.util.function.Function;

/**
 * The variances at which an exercise boundary is computed. Row j has the volatility middle × j / (size - j). The rows
 * thus reach from 0 to far above any likely variance, and a path finds its row with one division. Black-Scholes needs
 * only one row.
 */
record VarianceGrid(int size, double middle) {
    private static final int HESTON_ROWS = 48;

    /** Adding this rounds a float to a whole number. */
    private static final float ROUNDER = 0x1.8p23f;

    static VarianceGrid of(Dynamics dynamics) {
        return dynamics instanceof HestonDynamics heston
                ? new VarianceGrid(
                        HESTON_ROWS, Math.sqrt(Math.max(heston.lognormal().variance(), heston.variance() / 4)))
                : new VarianceGrid(1, Math.sqrt(dynamics.variance()));
    }

    double variance(int row) {
        double volatility = size == 1 ? middle : middle * row / (size - row);
        return volatility * volatility;
    }

    int nearest(double variance) {
        double volatility = Math.sqrt(variance);
        return size == 1 ? 0 : (int) Math.min(size - 1, Math.round(size * volatility / (volatility + middle)));
    }

    /**
     * Returns a reader for tables that are indexed by date and then by row. It interpolates linearly between two rows.
     */
    Function<double[], Real> interpolator(ProgramRecorder recorder, Real date, Real variance) {
        Real volatility = variance.sqrt();
        Real row = volatility
                .times(size)
                .over(volatility.plus(recorder.parameter(middle)))
                .atMost(size - 1);
        Real below = row.plus(-0.5f).plus(ROUNDER).plus(-ROUNDER).atLeast(0).atMost(size - 2);
        Real index = date.fma(recorder.constant(size), below);
        Real share = row.minus(below);
        return table -> {
            Real first = recorder.lookup(table, index);
            return recorder.lookup(table, index.plus(1)).minus(first).fma(share, first);
        };
    }
}
