package dev.lockstep.pricing.estimate;

import dev.lockstep.pricing.model.Dynamics;
import dev.lockstep.pricing.model.HestonDynamics;
import dev.lockstep.pricing.payoff.PayoffPlan;
import dev.lockstep.pricing.payoff.SpotGreeksMethod;
import dev.lockstep.pricing.payoff.SpotShift;
import dev.lockstep.pricing.program.ProgramRecorder;
import dev.lockstep.pricing.program.Real;
import dev.lockstep.pricing.program.Variable;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * Records the Greeks of an option's residual, by the methods that its plan names. All finite differences use common
 * random numbers.
 */
final class GreeksRecorder {
    /**
     * A finite difference for vega moves the initial variance by this share of the range over which the value is
     * smooth.
     */
    private static final double VARIANCE_STEP = 0.1;

    /**
     * A likelihood ratio for vega gets noisier with each date. Beyond this many dates, a finite difference is better.
     */
    private static final int MAX_LIKELIHOOD_RATIO_DATES = 8;

    private record SpotGreeks(Real delta, Real gamma) {}

    private final PathRecorder pathRecorder;
    private final ProgramRecorder recorder;
    private final PathRecorder.WeightedPath weightedPath;
    private final PathRecorder.PathPayoff pathPayoff;
    private final Real spot;

    /** This function and the next compute Greeks from the residual, after the loop over time has been recorded. */
    private final Function<Real, SpotGreeks> bySpot;

    private final UnaryOperator<Real> byVolatility;

    /** Adds what the Greeks need to the paths. Call it before {@link PathRecorder#run}. */
    GreeksRecorder(
            PathRecorder pathRecorder, PathRecorder.WeightedPath weightedPath, PathRecorder.PathPayoff pathPayoff) {
        this.pathRecorder = pathRecorder;
        this.recorder = pathRecorder.recorder;
        this.weightedPath = weightedPath;
        this.pathPayoff = pathPayoff;
        this.spot = recorder.parameter(pathRecorder.market.spot(0));
        Dynamics dynamics = pathRecorder.market.dynamics();
        SpotGreeksMethod method = pathRecorder.plan.method();
        bySpot = dynamics.isDeterministic()
                ? residual -> new SpotGreeks(pathwise(residual), recorder.constant(0))
                : switch (method) {
                    case SpotGreeksMethod.LikelihoodRatio _, SpotGreeksMethod.LikelihoodRatioOfDelta _ ->
                        byLikelihoodRatio(method.jumps());
                    case SpotGreeksMethod.ValueDifference(var step, double room) ->
                        _ -> byValues(step.apply(pathPayoff.path()), room);
                    case SpotGreeksMethod.DeltaDifference(var step) ->
                        residual -> byDeltas(step.apply(pathPayoff.path()), _ -> pathPayoff)
                                .apply(residual);
                    case SpotGreeksMethod.RepeatedDelta(double step) ->
                        byDeltas(recorder.parameter(step), weightedPath::follow);
                };
        boolean jumps = method.jumps() && !dynamics.isDeterministic();
        if (dynamics instanceof HestonDynamics || (jumps && pathRecorder.plan.dates() > MAX_LIKELIHOOD_RATIO_DATES)) {
            byVolatility = byVarianceDifference(dynamics);
        } else if (jumps) {
            byVolatility = byVolatilityLikelihoodRatio(Math.sqrt(dynamics.variance()));
        } else {
            byVolatility =
                    residual -> weightedPath.weighted(recorder.derivative(residual, pathRecorder.volatilityShift));
        }
    }

    /** Returns delta, gamma and vega, each times the path's weight. Call it after {@link PathRecorder#run}. */
    List<Real> of(Real residual) {
        SpotGreeks greeks = bySpot.apply(residual);
        return List.of(
                weightedPath.weighted(greeks.delta()),
                weightedPath.weighted(greeks.gamma()),
                byVolatility.apply(residual));
    }

    private Real pathwise(Real residual) {
        return recorder.derivative(residual, pathRecorder.spotShift);
    }

    /**
     * Uses the likelihood ratio method. Conditional on everything else, the log price at the first date is normal, and
     * the spot only moves its mean.
     */
    private Function<Real, SpotGreeks> byLikelihoodRatio(boolean jumps) {
        Variable firstShock = recorder.variable(0);
        Variable firstDeviation = recorder.variable(0);
        weightedPath.onDate(move -> {
            Real seen = firstDeviation.get();
            firstShock.set(seen.ifPositive(firstShock.get(), move.shock()));
            firstDeviation.set(seen.ifPositive(seen, move.deviation()));
        });
        return residual -> {
            Real deviation = firstDeviation.get();
            Real shock = firstShock.get();
            Real score = shock.over(deviation);
            if (!jumps) {
                Real delta = pathwise(residual);
                return new SpotGreeks(delta, delta.times(score.plus(-1)).over(spot));
            }
            Real slope = recorder.derivative(residual, pathRecorder.bridgeShift.start());
            Real curvature = recorder.derivative(slope, pathRecorder.bridgeShift.start());
            Real first = residual.fma(score, slope);
            Real second = residual.times(shock.squared().plus(-1).over(deviation.squared()))
                    .plus(slope.fma(score.times(2), curvature));
            return pathPayoff
                    .end()
                    .apply(pathRecorder.unshifted)
                    .conditionalGamma()
                    .map(base -> new SpotGreeks(
                            first.over(spot), base.of(shock, deviation).over(spot.squared())))
                    .orElseGet(() -> fromLogs(first, second));
        };
    }

    /** Converts the first two derivatives with respect to the log spot into delta and gamma. */
    private SpotGreeks fromLogs(Real first, Real second) {
        return new SpotGreeks(first.over(spot), second.minus(first).over(spot.squared()));
    }

    /**
     * Differentiates the quartic through the residuals at five spots. The actual spot is the middle one if there is
     * room on both sides.
     */
    private SpotGreeks byValues(Real step, double room) {
        Real at = recorder.parameter(room).over(step.abs()).atMost(2).plus(-2);
        IntFunction<Real> residual = steps -> pathPayoff
                .end()
                .apply(pathRecorder.shifted(step.times(at.subtractedFrom(steps))))
                .residual();
        Real middle = residual.apply(0);
        Real up = residual.apply(1).minus(middle);
        Real down = residual.apply(-1).minus(middle);
        Real farUp = residual.apply(2).minus(middle);
        Real farDown = residual.apply(-2).minus(middle);
        // These are the quartic's derivatives at the middle point, for a step of 1.
        Real first = up.minus(down).times(8).minus(farUp.minus(farDown)).times(1f / 12);
        Real second = up.plus(down).times(16).minus(farUp.plus(farDown)).times(1f / 12);
        Real third = farUp.minus(farDown).times(0.5f).minus(up.minus(down));
        Real fourth = farUp.plus(farDown).minus(up.plus(down).times(4));
        Real slope =
                fourth.times(1f / 6).fma(at, third.times(0.5f)).fma(at, second).fma(at, first);
        Real curvature = fourth.times(0.5f).fma(at, third).fma(at, second);
        return fromLogs(slope.over(step), curvature.over(step.squared()));
    }

    private Function<Real, SpotGreeks> byDeltas(Real step, Function<SpotShift, PathRecorder.PathPayoff> payoffAt) {
        SpotShift up = pathRecorder.shifted(step);
        SpotShift down = pathRecorder.shifted(step.times(-1));
        PathRecorder.PathPayoff above = payoffAt.apply(up);
        PathRecorder.PathPayoff below = payoffAt.apply(down);
        return residual -> {
            Real change = pathwise(above.end().apply(up).residual())
                    .minus(pathwise(below.end().apply(down).residual()));
            return new SpotGreeks(pathwise(residual), change.over(up.amount().minus(down.amount())));
        };
    }

    /** Finds vega by the likelihood ratio method. The density of every Black-Scholes step depends on the volatility. */
    private UnaryOperator<Real> byVolatilityLikelihoodRatio(double volatility) {
        Variable score = recorder.variable(0);
        weightedPath.onDate(
                move -> score.add(move.shock().minus(move.deviation()).fma(move.shock(), recorder.constant(-1))));
        return residual -> {
            Real bridgeShift = recorder.derivative(residual, pathRecorder.bridgeShift.variance());
            return weightedPath.weighted(
                    residual.fma(score.get(), bridgeShift.times(2)).over(recorder.parameter(volatility)));
        };
    }

    /**
     * Finds vega by a finite difference in the initial variance. It serves paths that have no pathwise derivative, such
     * as Heston paths, which jump where the scheme picks the other root. The difference is of second order, and is
     * one-sided where the variance is too near a limit.
     */
    private UnaryOperator<Real> byVarianceDifference(Dynamics dynamics) {
        PayoffPlan plan = pathRecorder.plan;
        double variance = dynamics.variance();
        // A payoff that observes early dates is smooth only on the scale of the variance accumulated by then.
        double years = dynamics.maturity() / (plan.continuous() ? Dynamics.MONITORING_DATES : plan.dates());
        double steepest = plan.tilts().steepest(tilt -> dynamics.logMoment(tilt).slope());
        double scale = Math.min(dynamics.varianceScale(years), 1.5 / steepest);
        // With a correlation near ±1 the density has an edge, which moves with the variance.
        scale *= Math.clamp(3 * dynamics.normalShare(), 0.125, 1);
        double step = VARIANCE_STEP * Math.min(scale, dynamics.maxVariance());
        double one = variance < step ? step / 2 : variance + step > dynamics.maxVariance() ? -step / 2 : step;
        double other = one == step ? -step : 2 * one;
        Supplier<Real> atOne = weightedResidualIn(dynamics.withVariance(variance + one));
        Supplier<Real> atOther = weightedResidualIn(dynamics.withVariance(variance + other));
        double perVolatility = 2 * Math.sqrt(variance) / (other - one);
        return residual -> {
            Real base = weightedPath.weighted(residual);
            Real fromOther = atOther.get().minus(base).times(recorder.parameter(-perVolatility * one / other));
            return atOne.get().minus(base).fma(recorder.parameter(perVolatility * other / one), fromOther);
        };
    }

    private Supplier<Real> weightedResidualIn(Dynamics dynamics) {
        PathRecorder.WeightedPath other = pathRecorder.weightedPath(dynamics);
        PathRecorder.PathPayoff moved = other.follow(pathRecorder.unshifted);
        // A Black-Scholes tilt shifts the draws, which all paths share, so they share one weight. A Heston tilt changes
        // each path's own model, so each has its own.
        PathRecorder.WeightedPath weightSource = dynamics instanceof HestonDynamics ? other : weightedPath;
        return () ->
                weightSource.weighted(moved.end().apply(pathRecorder.unshifted).residual());
    }
}
