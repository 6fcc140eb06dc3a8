package dev.lockstep.pricing.estimate;

import dev.lockstep.pricing.model.Dynamics;
import dev.lockstep.pricing.model.PathState;
import dev.lockstep.pricing.model.SteppingScheme;
import dev.lockstep.pricing.model.TiltMixture;
import dev.lockstep.pricing.payoff.PathView;
import dev.lockstep.pricing.payoff.PayoffPlan;
import dev.lockstep.pricing.payoff.ScaledMarket;
import dev.lockstep.pricing.payoff.SpotShift;
import dev.lockstep.pricing.program.ProgramRecorder;
import dev.lockstep.pricing.program.Real;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Records the paths of one sample: one for the price, and any others that the Greeks need, all from the same draws. */
final class PathRecorder {
    /** A payoff that is attached to a path. Evaluate it only after {@link #run}. */
    record PathPayoff(PathView path, Function<SpotShift, PayoffPlan.PathValue> end) {}

    /** A path's state, its importance-sampling weight, and the actions that are recorded at each date. */
    final class WeightedPath {
        private final Dynamics dynamics;
        private final PathState state;
        private final TiltMixture.Weight weight;
        private final List<Consumer<PathState.Move>> onDate = new ArrayList<>();
        private @Nullable Real lastWeight;

        private WeightedPath(Dynamics dynamics) {
            this.dynamics = dynamics;
            this.state = scheme.start(dynamics);
            this.weight = mixture.startWeight(recorder, dynamics, state, scheme.dates());
            onDate.add(weight::onMove);
        }

        PathPayoff follow(SpotShift shift) {
            var path = new PathView(recorder, dynamics, scheme.dates(), state, shift, bridgeShift);
            onDate.add(path::onMove);
            return new PathPayoff(path, plan.payoffRecorder().follow(path));
        }

        void onDate(Consumer<PathState.Move> action) {
            onDate.add(action);
        }

        /** Multiplies a number on this path by the path's likelihood ratio. Call it after {@link #run}. */
        Real weighted(Real number) {
            if (mixture.isPlain()) {
                return number;
            }
            if (lastWeight == null) {
                lastWeight = weight.value();
            }
            // A path of weight 0 may have overflowed, so its number is replaced rather than multiplied.
            return lastWeight.ifPositive(number.times(lastWeight), recorder.constant(0));
        }
    }

    final ProgramRecorder recorder = new ProgramRecorder();
    final ScaledMarket market;
    final PayoffPlan plan;
    final TiltMixture mixture;

    /**
     * This shift and the next two are always zero. They exist so that results can be differentiated with respect to
     * them.
     */
    final Real spotShift = recorder.parameter(0);

    final Real volatilityShift = recorder.parameter(0);
    final PathView.BridgeShift bridgeShift = new PathView.BridgeShift(recorder.parameter(0), recorder.parameter(0));

    final SpotShift unshifted;

    private final SteppingScheme scheme;
    private final List<WeightedPath> weightedPaths = new ArrayList<>();

    PathRecorder(ScaledMarket market, PayoffPlan plan) {
        this.market = market;
        this.plan = plan;
        this.mixture = plan.tilts().mixture(market.dynamics());
        this.scheme = market.dynamics()
                .scheme(recorder, plan.dates(), plan.continuous(), mixture, mixture.choose(recorder), volatilityShift);
        this.unshifted = new SpotShift(spotShift, spotShift.times(recorder.parameter(1 / market.spot(0))));
    }

    /** Starts a path in the option's model, or in the same model with another initial variance. */
    WeightedPath weightedPath(Dynamics dynamics) {
        weightedPaths.add(new WeightedPath(dynamics));
        return weightedPaths.getLast();
    }

    /** Returns the shift of all spots that adds {@code step} to the logarithm of the first. */
    SpotShift shifted(Real step) {
        Real spot = recorder.parameter(market.spot(0));
        Real amount = step.expm1().times(spot);
        return new SpotShift(amount.plus(spotShift), step.plus(spotShift.over(spot.plus(amount))));
    }

    /** Records the loop over time. */
    void run() {
        recorder.repeat(scheme.dates(), () -> {
            Iterator<PathState.Move> moves = scheme.advance().iterator();
            for (WeightedPath weightedPath : weightedPaths) {
                PathState.Move move = moves.next();
                weightedPath.onDate.forEach(action -> action.accept(move));
            }
        });
    }
}
