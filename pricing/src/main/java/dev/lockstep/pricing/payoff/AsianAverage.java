package dev.lockstep.pricing.payoff;

import dev.lockstep.pricing.model.Dynamics;
import dev.lockstep.pricing.model.LognormalDynamics;
import dev.lockstep.pricing.model.Tilt;
import dev.lockstep.pricing.program.Real;
import dev.lockstep.pricing.program.Variable;
import java.util.Arrays;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Computes what both Asian payoffs need: the geometric mean over the dates, and the tilts that take a mean to the
 * strike.
 */
final class AsianAverage {
    /**
     * A slightly low bound on a mean's standard deviation, as a share of the asset's standard deviation at maturity.
     */
    static final double DEVIATION_SHARE = 0.5;

    /** The maximum number of periods in a tilt. */
    private static final int MAX_PERIODS = 32;

    private final ScaledMarket market;
    private final ContractTerms terms;
    private final int dates;

    /** The last date of each period. Early periods are the shortest, because a very low mean depends mostly on them. */
    private final int[] lastDates;

    AsianAverage(ScaledMarket market, ContractTerms terms) {
        this.market = market;
        this.terms = terms;
        this.dates = terms.dates();
        this.lastDates = IntStream.rangeClosed(1, Math.min(dates, MAX_PERIODS))
                .map(period -> period
                        + (dates <= MAX_PERIODS
                                ? 0
                                : (dates - MAX_PERIODS) * period * period / (MAX_PERIODS * MAX_PERIODS)))
                .toArray();
    }

    private double years(double date) {
        return market.maturity() * date / dates;
    }

    private int firstDate(int period) {
        return period == 0 ? 1 : lastDates[period - 1] + 1;
    }

    /** Returns the geometric mean of the forward prices. */
    double geometricForward() {
        return market.spot(0) * market.growth(0, years((dates + 1) / 2.0));
    }

    /** Returns the variance of the geometric mean's logarithm in Black-Scholes. */
    double geometricVariance() {
        return market.dynamics().variance() * years((dates + 1.0) * (2.0 * dates + 1) / (6.0 * dates));
    }

    /** Returns the expected value of the geometric mean, with its derivatives. */
    PayoffPlan.KnownPart geometricMean() {
        var ends = new double[dates];
        var powers = new double[dates];
        Arrays.setAll(ends, date -> years(date + 1));
        Arrays.setAll(powers, date -> (double) (dates - date) / dates);
        Dynamics.LogMoment moment = market.dynamics().logMoment(Tilt.ofPeriods(ends, powers, 0));
        double mean = geometricForward() * StrictMath.exp(moment.value());
        double vega = mean * moment.slope() * 2 * Math.sqrt(market.dynamics().variance());
        return new PayoffPlan.KnownPart(mean, mean / market.spot(0), vega);
    }

    /**
     * Records the geometric mean along a path, and returns a function that gives its final level for a shifted spot.
     */
    Function<SpotShift, Real> followGeometric(PathView path, PriceLevels levels) {
        Variable logReturns = path.recorder().variable(0);
        path.onDate(move -> logReturns.add(move.to()));
        return shift -> levels.level(
                path,
                geometricForward(),
                geometricForward() / market.spot(0),
                levels.growth(logReturns.get().over(path.parameter(dates))),
                shift);
    }

    /** Returns the tilt that takes the geometric mean to the strike. */
    Tilt geometricToStrike() {
        var shares = new double[lastDates.length];
        Arrays.setAll(shares, period -> (lastDates[period] - firstDate(period) + 1.0) / dates);
        double[] later = laterShares(shares);
        double variance = LognormalDynamics.MIN_VARIANCE;
        double gap = ScaledMarket.logReturn(market.strike(terms), geometricForward());
        for (int period = 0; period < later.length; period++) {
            variance += later[period] * later[period] * periodVariance(period);
            gap += later[period] * periodVariance(period) / 2;
        }
        return toward(later, gap / variance);
    }

    /**
     * Returns the tilt that takes the arithmetic mean to the strike. A period's dates count as one date in its middle.
     */
    Tilt arithmeticToStrike() {
        int periods = lastDates.length;
        var forwards = new double[periods];
        var covariances = new double[periods][periods];
        double variance = market.dynamics().lognormal().variance();
        for (int period = 0; period < periods; period++) {
            for (int date = firstDate(period); date <= lastDates[period]; date++) {
                forwards[period] += market.spot(0) * market.growth(0, years(date)) / dates;
            }
            for (int other = 0; other < periods; other++) {
                int earlier = Math.min(period, other);
                covariances[period][other] = variance * years((firstDate(earlier) + lastDates[earlier]) / 2.0);
            }
        }
        LognormalSum.DominatingPoint point = new LognormalSum(forwards, covariances).commonPoint(market.strike(terms));
        double[] shares = point.shares().stream().mapToDouble(share -> share).toArray();
        return toward(laterShares(shares), point.power());
    }

    /** Returns, for each period, the share of the mean that a move in that period affects, averaged over its dates. */
    private double[] laterShares(double[] shares) {
        var later = new double[shares.length];
        double after = 0;
        for (int period = shares.length - 1; period >= 0; period--) {
            int count = lastDates[period] - firstDate(period) + 1;
            later[period] = after + shares[period] * (count + 1) / (2.0 * count);
            after += shares[period];
        }
        return later;
    }

    private double periodVariance(int period) {
        double variance = market.dynamics().lognormal().variance() * years(lastDates[period] - firstDate(period) + 1);
        return Math.max(LognormalDynamics.MIN_VARIANCE, variance);
    }

    private Tilt toward(double[] later, double power) {
        var ends = new double[later.length];
        var moves = new double[later.length];
        Arrays.setAll(ends, period -> years(lastDates[period]));
        Arrays.setAll(moves, period -> (power * later[period] - 0.5) * periodVariance(period));
        return market.dynamics().toward(0, ends, moves);
    }
}
