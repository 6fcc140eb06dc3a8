package dev.lockstep.pricing.payoff;

import dev.lockstep.pricing.model.Dynamics;
import dev.lockstep.pricing.model.HestonDynamics;
import dev.lockstep.pricing.model.PathState;
import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;

/**
 * Finds where a Bermudan option is exercised, backwards from its last date, by finite differences.
 *
 * <p>It holds the time value: the option less the payoff of exercise, for a strike of 1. The payoff is linear, so what waiting
 * one date does to it is known exactly, and no error of the grid can outweigh a small rate or dividend.
 */
final class ExerciseSolver {
    /** Logarithms of the price over the strike, times the option's sign. An end that is not found is infinite. */
    record Interval(double near, double far) {}

    /** A cell is this share of its distance from where the boundary starts. One row can afford many more than a plane. */
    private static final double CELL_1D = 0.004;

    private static final double CELL_2D = 0.03;

    private static final int MIN_STEPS = 128;
    private static final int STEPS_PER_DATE_1D = 4;
    private static final int STEPS_PER_DATE_2D = 2;

    /** The grid reaches so many deviations from where the boundary starts. */
    private static final double DEVIATIONS = 9;

    private final double sign;
    private final double[] logs;
    private final double discount;
    private final int steps;
    private final PricingEquation equation;

    /** For each price, what waiting one date adds to the payoff of exercise. */
    private final double[] waiting;

    /** By variance and then by price. Between {@link #goBackOneDate} and {@link #exercise}, a row is what holding gains. */
    private final double[][] values;

    ExerciseSolver(ScaledMarket market, ContractTerms terms, VarianceGrid variances) {
        double years = market.maturity() / terms.dates();
        double interest = StrictMath.expm1(-market.dynamics().rate() * years);
        double dividends =
                StrictMath.expm1(-market.dynamics().assets().getFirst().dividend() * years);
        boolean twoDimensional = variances.size() > 1;
        this.sign = terms.sign();
        double breakEven = StrictMath.log(interest / dividends);
        this.logs =
                grid(market, years, Double.isFinite(breakEven) && sign * breakEven > 0 ? breakEven : 0, twoDimensional);
        this.discount = market.discount(years);
        this.steps = Math.max(
                twoDimensional ? STEPS_PER_DATE_2D : STEPS_PER_DATE_1D, Math.ceilDiv(MIN_STEPS, terms.dates()));
        this.equation = new PricingEquation(market, logs, variances, years / steps);
        this.waiting = Arrays.stream(logs)
                .map(log -> sign * (StrictMath.expm1(log) * dividends + (dividends - interest)))
                .toArray();
        this.values = new double[variances.size()][];
        Arrays.setAll(
                values,
                _ -> Arrays.stream(logs)
                        .map(log -> Math.max(0, -sign * StrictMath.expm1(log)))
                        .toArray());
    }

    /** Finest at the strike, and at the price where dividends and interest are even, since the boundary starts from one. */
    private static double[] grid(ScaledMarket market, double years, double breakEven, boolean twoDimensional) {
        Dynamics dynamics = market.dynamics();
        double maturity = market.maturity();
        double deviation = dynamics.lognormal().finestScale(maturity);
        double drift = Math.abs(market.carry(0)) * maturity;
        double tail = dynamics instanceof HestonDynamics heston ? heston.model().xi() * maturity : 0;
        double reach =
                Math.min(2 * PathState.MAX_LOG_RETURN, drift + deviation * deviation + DEVIATIONS * (deviation + tail));
        // Against a strong drift, the time value dies out within the variance over the drift.
        double fine = Math.min(dynamics.finestScale(years), deviation * deviation / drift);
        double finest = Math.max(
                fine, Math.max(deviation / 64, (reach + Math.abs(breakEven)) * 1e-8) / (twoDimensional ? 1 : 16));
        double cell = twoDimensional ? CELL_2D : CELL_1D;
        DoubleUnaryOperator width = log -> cell * (finest + Math.min(Math.abs(log), Math.abs(log - breakEven)));
        return DoubleStream.concat(
                        DoubleStream.iterate(
                                0, log -> log < Math.max(0, breakEven) + reach, log -> log + width.applyAsDouble(log)),
                        DoubleStream.iterate(
                                        0,
                                        log -> log > Math.min(0, breakEven) - reach,
                                        log -> log - width.applyAsDouble(log))
                                .skip(1))
                .sorted()
                .toArray();
    }

    void goBackOneDate() {
        for (int step = 0; step < steps; step++) {
            equation.step(values);
        }
        for (double[] row : values) {
            for (int i = 0; i < row.length; i++) {
                row[i] = discount * Math.max(0, row[i]) + waiting[i];
            }
        }
    }

    /** Exercises a row where holding gains nothing, and says where that is. */
    Interval exercise(int variance) {
        double[] gains = values[variance];
        int direction = (int) sign;
        int deepest = sign > 0 ? gains.length - 1 : 0;
        int strike = Arrays.binarySearch(logs, 0);
        int first = -1;
        int last = -1;
        int smallest = strike;
        for (int i = strike; i != deepest + direction; i += direction) {
            smallest = gains[i] < gains[smallest] ? i : smallest;
            if (gains[i] < 0) {
                first = first < 0 ? i : first;
                last = i;
            }
        }
        // An empty interval is put where it would open, so that it can be interpolated.
        Interval interval = first < 0
                ? new Interval(sign * logs[smallest], sign * logs[smallest])
                : new Interval(
                        first == strike ? 0 : crossing(gains, first, first - direction),
                        last == deepest ? Double.POSITIVE_INFINITY : crossing(gains, last, last + direction));
        Arrays.setAll(gains, i -> Math.max(0, gains[i]));
        return interval;
    }

    private double crossing(double[] gains, int inside, int outside) {
        double share = gains[inside] / (gains[inside] - gains[outside]);
        return sign * (logs[inside] + share * (logs[outside] - logs[inside]));
    }
}
