package dev.lockstep.pricing.payoff;

import dev.lockstep.pricing.model.Dynamics;
import dev.lockstep.pricing.program.ProgramRecorder;
import dev.lockstep.pricing.program.Real;
import dev.lockstep.runtime.Monitor;
import java.util.Arrays;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;

/**
 * Says where a Bermudan option is exercised. The continuation value is convex in the price, so at each date and
 * variance the exercise region is one interval. Its far end matters only if a rate or a dividend is negative.
 */
final class ExerciseBoundary {
    /** A bound that no log return reaches. */
    private static final double NEVER = 200;

    private final double sign;
    private final int dates;
    private final VarianceGrid variances;

    /**
     * The interval's near ends, as log returns times the option's sign, by date and then by variance. The far ends
     * follow.
     */
    private final double[] near;

    private final double[] far;

    /** The row of the variance grid that is nearest to the mean variance. */
    private final int usualRow;

    private ExerciseBoundary(ScaledMarket market, ContractTerms terms, VarianceGrid variances) {
        this.sign = terms.sign();
        this.dates = terms.dates();
        this.variances = variances;
        this.near = new double[dates * variances.size()];
        this.far = new double[near.length];
        this.usualRow = variances.nearest(market.dynamics().lognormal().variance());
        Arrays.fill(near, NEVER);
        Arrays.fill(far, NEVER);
    }

    /**
     * Returns whether early exercise can ever be optimal. For that, it must earn more in dividends or interest than it
     * gives up of the other.
     */
    static boolean canGain(ScaledMarket market, ContractTerms terms) {
        double rate = market.dynamics().rate();
        double dividend = market.dynamics().assets().getFirst().dividend();
        double earned = terms.sign() > 0 ? dividend : rate;
        double givenUp = terms.sign() > 0 ? rate : dividend;
        return market.maturity() > 0 && earned > Math.min(0, givenUp);
    }

    /**
     * Finds the boundary.
     *
     * @param bestDate the best exercise date if the asset follows its forward price
     */
    static ExerciseBoundary of(ScaledMarket market, ContractTerms terms, int bestDate, Monitor monitor) {
        Dynamics dynamics = market.dynamics();
        var boundary = new ExerciseBoundary(market, terms, VarianceGrid.of(dynamics));
        int dates = terms.dates();
        IntToDoubleFunction atStrike = date -> terms.sign()
                * (ScaledMarket.logReturn(market.strike(terms), market.spot(0))
                        - market.carry(0) * market.maturity() * date / dates);
        int rows = boundary.variances.size();
        if (dynamics.isDeterministic() || terms.strike() == 0) {
            Arrays.fill(boundary.near, (bestDate - 1) * rows, bestDate * rows, atStrike.applyAsDouble(bestDate));
        } else {
            var solver = new ExerciseSolver(market, terms, boundary.variances);
            for (int date = dates - 1; date >= 1; date--) {
                if (monitor.cancelled()) {
                    throw new CancellationException();
                }
                solver.goBackOneDate();
                for (int row = 0; row < rows; row++) {
                    ExerciseSolver.Interval interval = solver.exercise(row);
                    int index = (date - 1) * rows + row;
                    boundary.near[index] = Math.min(NEVER, atStrike.applyAsDouble(date) + interval.near());
                    boundary.far[index] = Math.min(NEVER, atStrike.applyAsDouble(date) + interval.far());
                }
            }
        }
        Arrays.fill(boundary.near, (dates - 1) * rows, dates * rows, atStrike.applyAsDouble(dates));
        return boundary;
    }

    /** Returns whether a log return is exercised at the mean variance and at a date, which is counted from 1. */
    boolean contains(int date, double logReturn) {
        int index = (date - 1) * variances.size() + usualRow;
        return near[index] < sign * logReturn && sign * logReturn < far[index];
    }

    /** Returns the log return on the boundary that is nearest to a given one, at the mean variance and at a date. */
    double nearest(int date, double logReturn) {
        int index = (date - 1) * variances.size() + usualRow;
        boolean isNear = Math.abs(near[index] - sign * logReturn) <= Math.abs(far[index] - sign * logReturn);
        return sign * (isNear ? near[index] : far[index]);
    }

    /**
     * Records the exercise decision: the result is 0 if the log return is in the exercise region, and otherwise
     * {@code number}. Call it inside the loop over dates, which are counted from 0 here.
     */
    Real unlessInside(PathView path, Real date, Real logReturn, Real number) {
        ProgramRecorder recorder = path.recorder();
        Real signed = logReturn.times(path.parameter(sign));
        Function<double[], Real> end =
                variances.size() == 1 ? recorder::series : variances.interpolator(recorder, date, path.variance());
        Real inside = end.apply(far).ifAbove(signed, recorder.constant(0), number);
        return signed.ifAbove(end.apply(near), inside, number);
    }
}
