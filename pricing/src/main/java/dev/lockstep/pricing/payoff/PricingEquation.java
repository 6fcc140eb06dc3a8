package dev.lockstep.pricing.payoff;

import dev.lockstep.pricing.Heston;
import dev.lockstep.pricing.model.HestonDynamics;
import java.util.ArrayList;
import java.util.List;

/**
 * Solves the pricing PDE by finite differences. Each step replaces a function of the price and the variance with its
 * expected value one time step earlier.
 *
 * <p>A step uses Douglas splitting, which is implicit first in the price and then in the variance. One whole step and
 * two half steps are extrapolated to second order, which also damps the kink that each exercise date leaves.
 */
final class PricingEquation {
    /** The weights of each node's two neighbours in a difference operator. A node's own weight makes their sum 0. */
    private static final class Weights {
        final double[] below;
        final double[] above;

        Weights(int nodes) {
            below = new double[nodes];
            above = new double[nodes];
        }

        /** Sets a node's weights by central differences, given the distances to its neighbours. */
        void set(int node, double toBelow, double toAbove, double variance, double drift) {
            below[node] = (variance - drift * toAbove) / (toBelow * (toBelow + toAbove));
            above[node] = (variance + drift * toBelow) / (toAbove * (toBelow + toAbove));
        }

        /** Sets a node's weights with enough artificial diffusion that a strong drift causes no oscillations. */
        void setUpwind(int node, double toBelow, double toAbove, double variance, double drift) {
            set(node, toBelow, toAbove, Math.max(variance, Math.max(drift * toAbove, -drift * toBelow)), drift);
        }
    }

    /** The tridiagonal matrix 1 - years × operator, factored for the Thomas algorithm. */
    private static final class Factors {
        final double[] pull;
        final double[] inverse;
        final double[] push;

        Factors(Weights weights, double years) {
            int nodes = weights.below.length;
            pull = new double[nodes];
            inverse = new double[nodes];
            push = new double[nodes];
            for (int i = 0; i < nodes; i++) {
                double below = years * weights.below[i];
                double above = years * weights.above[i];
                inverse[i] = 1 / (1 + below + above - (i == 0 ? 0 : below * push[i - 1]));
                pull[i] = below * inverse[i];
                push[i] = above * inverse[i];
            }
        }
    }

    private final class Step {
        private final double years;
        private final List<Factors> priceFactors;
        private final Factors varianceFactors;

        Step(double years) {
            this.years = years;
            this.priceFactors =
                    byPrice.stream().map(weights -> new Factors(weights, years)).toList();
            this.varianceFactors = new Factors(byVariance, years);
        }

        /** Advances the values by this step, using the rates of change that {@link #findRates} computed. */
        void take(double[][] values) {
            for (int row = 0; row < rows; row++) {
                Factors factors = priceFactors.get(row);
                double[] change = changes[row];
                double carried = 0;
                for (int i = 0; i < columns; i++) {
                    carried = years * rates[row][i] * factors.inverse[i] + factors.pull[i] * carried;
                    change[i] = carried;
                }
                for (int i = columns - 2; i >= 0; i--) {
                    carried = change[i] + factors.push[i] * carried;
                    change[i] = carried;
                }
                combine(change, varianceFactors.inverse[row], changes[Math.max(0, row - 1)], varianceFactors.pull[row]);
            }
            for (int row = rows - 1; row >= 0; row--) {
                combine(changes[row], 1, changes[Math.min(rows - 1, row + 1)], varianceFactors.push[row]);
                combine(values[row], 1, changes[row], 1);
            }
        }
    }

    private final int rows;
    private final int columns;
    private final List<Weights> byPrice = new ArrayList<>();
    private final Weights byVariance;

    /**
     * This first derivative and the next are the factors of the mixed term, in which price and variance move together.
     */
    private final Weights priceSlope;

    private final Weights varianceSlope;

    private final Step whole;
    private final Step half;
    private final double[][] rates;
    private final double[][] changes;
    private final double[][] halves;
    private final double[] slopes;

    /** At the grid's edges, only a drift that points inwards is kept. The edges are too far out for that to matter. */
    PricingEquation(ScaledMarket market, double[] logs, VarianceGrid variances, double years) {
        this.rows = variances.size();
        this.columns = logs.length;
        this.priceSlope = new Weights(columns);
        double carry = market.carry(0);
        for (int row = 0; row < rows; row++) {
            var weights = new Weights(columns);
            // Distances are shares of the price, so a function that is linear in the price has no error.
            for (int i = 1; i < columns - 1; i++) {
                double toBelow = -StrictMath.expm1(logs[i - 1] - logs[i]);
                double toAbove = StrictMath.expm1(logs[i + 1] - logs[i]);
                weights.setUpwind(i, toBelow, toAbove, variances.variance(row), carry);
                priceSlope.set(i, toBelow, toAbove, 0, 1);
            }
            weights.above[0] = Math.max(0, carry) / StrictMath.expm1(logs[1] - logs[0]);
            weights.below[columns - 1] = Math.min(0, carry) / StrictMath.expm1(logs[columns - 2] - logs[columns - 1]);
            byPrice.add(weights);
        }
        this.byVariance = new Weights(rows);
        this.varianceSlope = new Weights(rows);
        if (market.dynamics() instanceof HestonDynamics heston) {
            setVarianceWeights(heston.model(), variances);
        }
        this.whole = new Step(years);
        this.half = new Step(years / 2);
        this.rates = new double[rows][columns];
        this.changes = new double[rows][columns];
        this.halves = new double[rows][columns];
        this.slopes = new double[columns];
    }

    private void setVarianceWeights(Heston model, VarianceGrid variances) {
        for (int row = 0; row < rows; row++) {
            double variance = variances.variance(row);
            double drift = model.kappa() * (model.theta() - variance);
            if (row == 0) {
                byVariance.above[row] = drift / variances.variance(1);
            } else if (row == rows - 1) {
                byVariance.below[row] = Math.max(0, -drift) / (variance - variances.variance(row - 1));
            } else {
                double toBelow = variance - variances.variance(row - 1);
                double toAbove = variances.variance(row + 1) - variance;
                double spread = model.xi() * model.xi() * variance;
                // The function is smooth in the variance, so only the widest cells need artificial diffusion.
                if (row < rows * 7 / 8) {
                    byVariance.set(row, toBelow, toAbove, spread, drift);
                } else {
                    byVariance.setUpwind(row, toBelow, toAbove, spread, drift);
                }
                varianceSlope.set(row, toBelow, toAbove, 0, model.rho() * model.xi() * variance);
            }
        }
    }

    /**
     * Replaces the values, which are indexed by variance and then by price, with their expectations one step earlier.
     */
    void step(double[][] values) {
        for (int row = 0; row < rows; row++) {
            System.arraycopy(values[row], 0, halves[row], 0, columns);
        }
        findRates(values);
        whole.take(values);
        half.take(halves);
        findRates(halves);
        half.take(halves);
        for (int row = 0; row < rows; row++) {
            combine(values[row], -1, halves[row], 2);
        }
    }

    private void findRates(double[][] values) {
        for (int row = 0; row < rows; row++) {
            double[] own = values[row];
            double[] below = values[Math.max(0, row - 1)];
            double[] above = values[Math.min(rows - 1, row + 1)];
            double[] rate = rates[row];
            across(byVariance, row, below, own, above, rate);
            addAlong(byPrice.get(row), own, rate);
            if (rows > 1) {
                across(varianceSlope, row, below, own, above, slopes);
                addAlong(priceSlope, slopes, rate);
            }
        }
    }

    private static void across(Weights weights, int row, double[] below, double[] own, double[] above, double[] out) {
        double toBelow = weights.below[row];
        double toAbove = weights.above[row];
        for (int i = 0; i < out.length; i++) {
            out[i] = toBelow * (below[i] - own[i]) + toAbove * (above[i] - own[i]);
        }
    }

    private static void addAlong(Weights weights, double[] row, double[] out) {
        int last = row.length - 1;
        out[0] += weights.above[0] * (row[1] - row[0]);
        for (int i = 1; i < last; i++) {
            out[i] += weights.below[i] * (row[i - 1] - row[i]) + weights.above[i] * (row[i + 1] - row[i]);
        }
        out[last] += weights.below[last] * (row[last - 1] - row[last]);
    }

    private static void combine(double[] row, double factor, double[] other, double otherFactor) {
        for (int i = 0; i < row.length; i++) {
            row[i] = factor * row[i] + otherFactor * other[i];
        }
    }
}
