package dev.lockstep.pricing.payoff;

import dev.lockstep.pricing.Asset;
import dev.lockstep.pricing.model.Dynamics;
import dev.lockstep.pricing.program.Portable;
import java.util.Arrays;

/**
 * Fits an exercise rule backwards from the last date. At each, what a path gained by being held is regressed on its state.
 * The gains of two hedges are regressors too. Their mean is zero, so they only take noise out of the fit. Only the sign of the
 * fit matters, so paths near the exercise boundary weigh most.
 *
 * <p>A put's first factor is the growth, and a call's its reciprocal. Gains are counted in the strike for a put, and in the
 * price for a call. So both stay bounded in the money, and a few far paths cannot bend the fit.
 */
final class LongstaffSchwartz {
    private static final int HEDGES = 2;

    /** With fewer paths for each regressor, only a constant is fitted. */
    private static final int PATHS_PER_REGRESSOR = 8;

    /** A path has half the weight where its squared distance from the boundary is this share of the mean. */
    private static final double NEAR = 0.001;

    private final Terms terms;
    private final StoredPaths paths;
    private final double spot;
    private final double[] discounts;
    private final double[] forwardDiscounts;
    private final ExerciseRule rule;

    /** For each path under the rule so far: its discounted payment, and its discounted price when it stops. */
    private final double[] paid;

    private final double[] stopped;

    /** The paths that might be exercised at the date in hand, with their prices and factors. */
    private final int[] candidates;

    private final double[] prices;
    private final double[][] states;

    /** How far each is from the boundary, judged by the next date's polynomial. */
    private final double[] distances;

    LongstaffSchwartz(Terms terms, Dynamics dynamics, StoredPaths paths) {
        Asset asset = dynamics.assets().getFirst();
        this.terms = terms;
        this.paths = paths;
        this.spot = asset.spot();
        this.discounts = Bermudan.discounts(terms, dynamics.rate());
        this.forwardDiscounts = Bermudan.discounts(terms, dynamics.rate() - asset.dividend());
        this.rule = new ExerciseRule(terms.dates(), paths.factors());
        this.paid = new double[paths.count()];
        this.stopped = new double[paths.count()];
        this.candidates = new int[paths.count()];
        this.prices = new double[paths.count()];
        this.states = new double[paths.factors()][paths.count()];
        this.distances = new double[paths.count()];
        double years = terms.maturity() / terms.dates();
        Arrays.fill(rule.lossSlope, -terms.sign() * StrictMath.expm1(-asset.dividend() * years));
        Arrays.fill(rule.loss, terms.sign() * terms.strike() * StrictMath.expm1(-dynamics.rate() * years));
    }

    ExerciseRule fit() {
        int last = terms.dates() - 1;
        rule.lossSlope[last] = 0;
        rule.loss[last] = 1;
        for (int path = 0; path < paths.count(); path++) {
            stop(last, path, price(last, path));
        }
        for (int date = last - 1; date >= 0; date--) {
            paths.stopIfCancelled();
            int count = findCandidates(date);
            if (count == 0) {
                rule.coefficients[0][date] = 1;
            } else {
                fitRange(date, count);
                regress(date, count);
                exercise(date, count);
            }
        }
        fitHolding();
        return rule;
    }

    private void fitHolding() {
        var squares = new LeastSquares(2);
        for (int path = 0; path < paths.count(); path++) {
            squares.add(new double[] {1, stopped[path]}, paid[path], 1);
        }
        double[] fitted = squares.solve();
        rule.cash = fitted[0];
        rule.shares = fitted[1];
    }

    private int findCandidates(int date) {
        int count = 0;
        for (int path = 0; path < paths.count(); path++) {
            double price = price(date, path);
            candidates[count] = path;
            prices[count] = price;
            count += gain(price) > 0 && rule.lossSlope[date] * price + rule.loss[date] > 0 ? 1 : 0;
        }
        for (int i = 0; i < count; i++) {
            states[0][i] = terms.sign() > 0 ? spot / prices[i] : prices[i] / spot;
            for (int factor = 1; factor < states.length; factor++) {
                states[factor][i] = paths.column(date, factor)[candidates[i]];
            }
        }
        return count;
    }

    private void fitRange(int date, int count) {
        for (int factor = 0; factor < states.length; factor++) {
            double least = Double.POSITIVE_INFINITY;
            double most = Double.NEGATIVE_INFINITY;
            for (int i = 0; i < count; i++) {
                least = Math.min(least, states[factor][i]);
                most = Math.max(most, states[factor][i]);
            }
            double scale = most > least ? 2 / (most - least) : 0;
            rule.scale[factor][date] = scale;
            rule.offset[factor][date] = -scale * (most + least) / 2;
        }
    }

    private void regress(int date, int count) {
        int size = rule.coefficients.length;
        var squares = new LeastSquares(count < PATHS_PER_REGRESSOR * (size + HEDGES) ? 1 : size + HEDGES);
        var row = new double[size + HEDGES];
        double sum = 0;
        for (int i = 0; i < count; i++) {
            distances[i] = worth(date + 1, i, row);
            sum += distances[i] * distances[i];
        }
        double near = sum > 0 ? NEAR * sum / count : 1;
        for (int i = 0; i < count; i++) {
            int path = candidates[i];
            var _ = worth(date, i, row);
            row[size] = stopped[path] / (prices[i] * forwardDiscounts[date]) - 1;
            row[size + 1] = row[size] * row[1];
            squares.add(
                    row,
                    (paid[path] - discounts[date] * gain(prices[i]))
                            / (discounts[date] * Math.max(prices[i], terms.strike())),
                    near / (near + distances[i] * distances[i]));
        }
        double[] fitted = squares.solve();
        for (int term = 0; term < Math.min(size, fitted.length); term++) {
            rule.coefficients[term][date] = fitted[term];
        }
    }

    private void exercise(int date, int count) {
        var row = new double[rule.coefficients.length];
        for (int i = 0; i < count; i++) {
            if (worth(date, i, row) <= 0) {
                stop(date, candidates[i], prices[i]);
            }
        }
    }

    /** Of holding a candidate, by the polynomial of a date. */
    private double worth(int date, int candidate, double[] row) {
        return rule.worth(date, states[0][candidate], states[states.length - 1][candidate], row);
    }

    private void stop(int date, int path, double price) {
        paid[path] = discounts[date] * Math.max(0, gain(price));
        stopped[path] = forwardDiscounts[date] * price;
    }

    private double price(int date, int path) {
        return spot * Portable.exp(paths.column(date, 0)[path]);
    }

    private double gain(double price) {
        return terms.sign() * (price - terms.strike());
    }
}
