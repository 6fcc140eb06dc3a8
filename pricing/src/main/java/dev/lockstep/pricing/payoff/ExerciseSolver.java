package dev.lockstep.pricing.payoff;

import dev.lockstep.pricing.model.Dynamics;
import dev.lockstep.pricing.model.HestonDynamics;
import dev.lockstep.pricing.model.PathState;
import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;

/**
 * Finds where a Bermudan option is exercised, by finite differences, working backwards from the last date.
 *
 * <p>The grid holds the time value for a strike of 1, which is the option's value minus the payoff of exercise. That
 * payoff is linear in the price, so the effect of waiting one date on it is known exactly. The grid's error therefore
 * cannot outweigh a small rate or dividend.
 */
final class ExerciseSolver {
    /**
     * An exercise interval, in logarithms of the price over the strike, times the option's sign. A missing end is
     * infinite.
     */
    record Interval(double near, double far) {}

    /**
     * A cell's width as a share of its distance from where the boundary starts. A grid in the price alone can afford
     * many more cells than one in the price and the variance.
     */
    private static final double CELL_1D = 0.004;

    private static final double CELL_2D = 0.03;

    private static final int MIN_STEPS = 128;
    private static final int STEPS_PER_DATE_1D = 4;
    private static final int STEPS_PER_DATE_2D = 2;

    /** The grid reaches this many standard deviations from where the boundary starts. */
    private static final double DEVIATIONS = 9;

    private final double sign;
    private final double[] logs;
    private final double discount;
    private final int steps;
    private final PricingEquation equation;

    /** For each price, what waiting one date adds to the payoff of exercise. */
    private final double[] waiting;

    /**
     * The time values, by variance and then by price. Between {@link #goBackOneDate} and {@link #exercise}, a row
     * instead holds what continuing gains over exercising.
     */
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

    /**
     * Builds the grid of log prices. It is finest at the strike, and at the price at which dividends and interest break
     * even, because the boundary starts from one of those two.
     */
    private static double[] grid(ScaledMarket market, double years, double breakEven, boolean twoDimensional) {
        Dynamics dynamics = market.dynamics();
        double maturity = market.maturity();
        double deviation = dynamics.lognormal().finestScale(maturity);
        double drift = Math.abs(market.carry(0)) * maturity;
        double tail = dynamics instanceof HestonDynamics heston ? heston.model().xi() * maturity : 0;
        double reach =
                Math.min(2 * PathState.MAX_LOG_RETURN, drift + deviation * deviation + DEVIATIONS * (deviation + tail));
        // Against a strong drift, the time value decays within a distance of the variance divided by the drift.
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

    /** Applies exercise to one variance's row wherever continuing gains nothing, and returns that interval. */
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
        // An empty interval is placed where it would first open, so that it can be interpolated with its neighbours.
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
