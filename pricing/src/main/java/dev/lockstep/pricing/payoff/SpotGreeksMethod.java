package dev.lockstep.pricing.payoff;

import dev.lockstep.pricing.program.Real;
import java.util.function.Function;

/** How a payoff's delta and gamma are estimated. A step is a change of the spot's logarithm. */
public sealed interface SpotGreeksMethod {
    /** A difference of deltas takes this share of the scale over which the value is smooth. Its bias is under 0.3%. */
    double DELTA_STEP = 1.0 / 16;

    /** A difference of values is of the fourth order, and takes this share. */
    double VALUE_STEP = 0.35;

    /** Whether the residual may jump as a path changes, so that it has no pathwise derivative. */
    default boolean jumps() {
        return this instanceof LikelihoodRatio || this instanceof ValueDifference;
    }

    /** Likelihood ratios on the move to the first date. */
    record LikelihoodRatio() implements SpotGreeksMethod {}

    /** A pathwise delta, and a likelihood ratio on that. */
    record LikelihoodRatioOfDelta() implements SpotGreeksMethod {}

    /**
     * Differences of the residual, by a step that is chosen at the end of each path.
     *
     * @param room how far the spot may move against the step. With less than two steps of room, the points lie to one side
     */
    record ValueDifference(Function<PathView, Real> step, double room) implements SpotGreeksMethod {
        ValueDifference(Function<PathView, Real> step) {
            this(step, Double.POSITIVE_INFINITY);
        }
    }

    /** A pathwise delta and its difference, by a step that is chosen at the end of each path. */
    record DeltaDifference(Function<PathView, Real> step) implements SpotGreeksMethod {}

    /** The same for a payoff that needs its {@linkplain PathView#shift spot} on the way, and is followed from each. */
    record RepeatedDelta(double step) implements SpotGreeksMethod {}

    /** A difference of deltas, for a payoff on a level whose deviation is this share of the asset's at maturity. */
    static SpotGreeksMethod deltaDifference(double share, TiltGroups tilts) {
        return new DeltaDifference(path -> path.smoothScale(share, tilts).times((float) DELTA_STEP));
    }
}
