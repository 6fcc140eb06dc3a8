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

/** Records the Greeks of an option's residual, by the methods that its plan names. All differences share their draws. */
final class GreeksRecorder {
    /** A difference for vega moves the first variance by this share of the change over which the value is smooth. */
    private static final double VARIANCE_STEP = 0.1;

    /** A likelihood ratio for the volatility grows noisier with each date, and past so many a difference is quieter. */
    private static final int MAX_LIKELIHOOD_RATIO_DATES = 8;

    private record SpotGreeks(Real delta, Real gamma) {}

    private final PathRecorder pathRecorder;
    private final ProgramRecorder recorder;
    private final PathRecorder.WeightedPath weightedPath;
    private final PathRecorder.PathPayoff pathPayoff;
    private final Real spot;

    /** Each is given the residual. */
    private final Function<Real, SpotGreeks> bySpot;

    private final UnaryOperator<Real> byVolatility;

    /** Adds what the Greeks need to a simulation that has not yet run. */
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

    /** Delta, gamma and vega with their weights, once the simulation has run. */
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

    /** Given all else, the logarithm at the first date is normal, and the spot only moves its mean. */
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

    /** From the first two derivatives by the spot's logarithm. */
    private SpotGreeks fromLogs(Real first, Real second) {
        return new SpotGreeks(first.over(spot), second.minus(first).over(spot.squared()));
    }

    /** The derivatives of the quartic through five points. The spot is the middle one if there is room. */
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
        // Its derivatives at the middle point, for a step of 1.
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

    /** Every Black-Scholes step has a density that depends on the volatility. */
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
     * For paths that have no pathwise derivative by the variance, as a Heston path jumps where the scheme picks another root.
     * The difference is of the second order, and one-sided where the variance has no room.
     */
    private UnaryOperator<Real> byVarianceDifference(Dynamics dynamics) {
        PayoffPlan plan = pathRecorder.plan;
        double variance = dynamics.variance();
        // A payoff that looks at early dates is smooth only in the variance that has flowed in by then.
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
        // A Black-Scholes tilt moves the draws, which all motions share. A Heston tilt changes each motion's own model.
        PathRecorder.WeightedPath weightSource = dynamics instanceof HestonDynamics ? other : weightedPath;
        return () ->
                weightSource.weighted(moved.end().apply(pathRecorder.unshifted).residual());
    }
}
