package dev.lockstep.pricing.estimate;

import dev.lockstep.pricing.Asset;
import dev.lockstep.pricing.model.Dynamics;
import dev.lockstep.pricing.payoff.Payoff;
import dev.lockstep.pricing.program.Real;
import dev.lockstep.pricing.program.Recorder;
import dev.lockstep.pricing.program.Variable;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Picks and records a method for each Greek. Pathwise derivatives and likelihood ratios have no bias, and are used wherever
 * they are valid. Elsewhere a central difference on common draws stands in.
 */
final class Sensitivities {
    /** A difference moves by this share of a standard deviation or a volatility. Its bias is about a sixth of the square. */
    private static final double BUMP = 1.0 / 32;

    private static final double LEAST_VOLATILITY = 0.01;

    /** Of the spot: some units in the last place of a float. */
    private static final double LEAST_SPOT_BUMP = 0x1p-20;

    private record SpotGreeks(Real delta, Real gamma) {}

    private final Simulation simulation;
    private final Recorder recorder;
    private final Dynamics dynamics;
    private final Asset asset;
    private final Payoff.Shape shape;
    private final Function<Payoff.Outcome, SpotGreeks> bySpot;
    private final Function<Payoff.Outcome, Real> byVolatility;

    /** Adds what the Greeks need to a simulation that has not yet run. */
    Sensitivities(Simulation simulation, DoubleFunction<Payoff> payoffs) {
        this.simulation = simulation;
        this.recorder = simulation.recorder;
        this.dynamics = simulation.dynamics;
        this.asset = dynamics.assets().getFirst();
        this.shape = simulation.payoff.shape(simulation.terms);
        if (dynamics.certain()) {
            bySpot = outcome -> new SpotGreeks(pathwise(outcome.value()), pathwise(pathwise(outcome.value())));
        } else if (dynamics.hasDensity() && dynamics.assets().size() == 1 && shape != Payoff.Shape.SEES_START) {
            bySpot = withSpotScore();
        } else {
            bySpot = withSpotDifference();
        }
        if (dynamics.lognormal().isEmpty()) {
            byVolatility = withVolatilityDifference(_ -> simulation.payoff);
        } else if (simulation.payoff.learns() && !dynamics.certain()) {
            byVolatility = withVolatilityDifference(payoffs);
        } else if (shape == Payoff.Shape.JUMPS && !dynamics.certain()) {
            byVolatility = withVolatilityScore();
        } else {
            byVolatility = outcome -> recorder.derivative(outcome.value(), simulation.volatilityShift);
        }
    }

    /** Delta, gamma and vega, once the simulation has run. */
    List<Real> of(Payoff.Outcome outcome) {
        SpotGreeks spot = bySpot.apply(outcome);
        return List.of(spot.delta(), spot.gamma(), byVolatility.apply(outcome));
    }

    private Real pathwise(Real value) {
        return recorder.derivative(value, simulation.spotShift);
    }

    /** Given all else, the logarithm at the first date is normal, and the spot only moves its mean. */
    private Function<Payoff.Outcome, SpotGreeks> withSpotScore() {
        Variable beforeFirstDate = recorder.variable(1);
        Variable surprise = recorder.variable(0);
        Variable variance = recorder.variable(0);
        simulation.onStep(move -> {
            Real deviation = move.deviation().times(beforeFirstDate.get());
            surprise.set(deviation.fma(move.shock(), surprise.get()));
            variance.set(deviation.fma(deviation, variance.get()));
        });
        simulation.onDate(() -> beforeFirstDate.set(recorder.constant(0)));
        return outcome -> {
            Real value = outcome.value();
            Real spot = recorder.parameter(asset.spot());
            Real score = surprise.get().over(variance.get());
            if (shape == Payoff.Shape.JUMPS) {
                Real second =
                        score.times(score.plus(-1)).minus(recorder.constant(1).over(variance.get()));
                Real rest = outcome.hedge()
                        .map(hedge -> value.minus(hedge.value()))
                        .orElse(value)
                        .over(spot);
                Real hedged = outcome.hedge().map(Payoff.Hedge::delta).orElse(recorder.constant(0));
                return new SpotGreeks(
                        rest.fma(score, hedged), rest.times(second).over(spot));
            }
            Real delta = pathwise(value);
            return new SpotGreeks(delta, delta.times(score.plus(-1)).over(spot));
        };
    }

    private Function<Payoff.Outcome, SpotGreeks> withSpotDifference() {
        double bump = spotBump();
        Supplier<Payoff.Outcome> above = simulation.followFromSpot(bump);
        Supplier<Payoff.Outcome> below = simulation.followFromSpot(-bump);
        return outcome -> {
            Real value = outcome.value();
            Real up = above.get().value();
            Real down = below.get().value();
            Real half = recorder.parameter(0.5 / bump);
            if (shape == Payoff.Shape.JUMPS) {
                Real bend = up.minus(value).plus(down.minus(value));
                return new SpotGreeks(up.minus(down).times(half), bend.times(recorder.parameter(1 / (bump * bump))));
            }
            return new SpotGreeks(
                    pathwise(value), pathwise(up).minus(pathwise(down)).times(half));
        };
    }

    /** A power of two, which a float spot takes without rounding. */
    private double spotBump() {
        double bump = Double.POSITIVE_INFINITY;
        for (Asset each : dynamics.assets()) {
            double deviation = each.spot() * each.volatility() * Math.sqrt(simulation.terms.maturity());
            bump = Math.min(bump, deviation > 0 ? BUMP * deviation : each.spot() / 2);
        }
        bump = Math.min(bump, simulation.payoff.room(simulation.terms, asset.spot()) / 2);
        return Math.scalb(1.0, Math.getExponent(Math.max(bump, LEAST_SPOT_BUMP * asset.spot())));
    }

    /** Every Black-Scholes step has a density that depends on the volatility. */
    private Function<Payoff.Outcome, Real> withVolatilityScore() {
        Variable score = recorder.variable(0);
        simulation.onStep(
                move -> score.add(move.shock().minus(move.deviation()).fma(move.shock(), recorder.constant(-1))));
        return outcome -> outcome.value().times(score.get()).over(recorder.parameter(asset.volatility()));
    }

    /**
     * A Heston path jumps where the scheme changes its branch, so it has no pathwise derivative by the variance. And the
     * best exercise rule moves with a constant volatility, so it is learned again on each side.
     */
    private Function<Payoff.Outcome, Real> withVolatilityDifference(DoubleFunction<Payoff> payoffs) {
        double bump = BUMP * Math.max(asset.volatility(), LEAST_VOLATILITY);
        Supplier<Payoff.Outcome> above = simulation.followWithVolatility(payoffs.apply(bump), bump);
        Supplier<Payoff.Outcome> below = simulation.followWithVolatility(payoffs.apply(-bump), -bump);
        return _ -> above.get().value().minus(below.get().value()).times(recorder.parameter(0.5 / bump));
    }
}
