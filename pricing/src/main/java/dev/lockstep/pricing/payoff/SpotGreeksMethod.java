package dev.lockstep.pricing.payoff;

import dev.lockstep.pricing.program.Real;
import java.util.function.Function;

/** Says how a payoff's delta and gamma are estimated. A <i>step</i> is a change of the spot's logarithm. */
public sealed interface SpotGreeksMethod {
    /**
     * The step of a difference of deltas, as a share of the scale over which the value is smooth. Its bias is under
     * 0.3%.
     */
    double DELTA_STEP = 1.0 / 16;

    /**
     * The step of a difference of values, as a share of the same scale. It is larger because that is of fourth order.
     */
    double VALUE_STEP = 0.35;

    /** Returns whether the residual may jump as a path changes, so that it has no pathwise derivative. */
    default boolean jumps() {
        return this instanceof LikelihoodRatio || this instanceof ValueDifference;
    }

    /** Estimates both Greeks by likelihood ratios of the move to the first date. */
    record LikelihoodRatio() implements SpotGreeksMethod {}

    /** Estimates delta pathwise, and gamma by applying a likelihood ratio to that delta. */
    record LikelihoodRatioOfDelta() implements SpotGreeksMethod {}

    /**
     * Estimates both Greeks by finite differences of the residual, with a step that is chosen at the end of each path.
     *
     * @param room how far the spot may move against the step's direction. With less than two steps of room, the points
     *     are moved to one side
     */
    record ValueDifference(Function<PathView, Real> step, double room) implements SpotGreeksMethod {
        ValueDifference(Function<PathView, Real> step) {
            this(step, Double.POSITIVE_INFINITY);
        }
    }

    /**
     * Estimates delta pathwise, and gamma by a difference of deltas with a step that is chosen at the end of each path.
     */
    record DeltaDifference(Function<PathView, Real> step) implements SpotGreeksMethod {}

    /**
     * Like {@link DeltaDifference}, for a payoff that needs its {@linkplain PathView#shift spot} along the path. The
     * payoff is evaluated separately from each shifted spot.
     */
    record RepeatedDelta(double step) implements SpotGreeksMethod {}

    /**
     * Returns a difference of deltas for a payoff on a level whose standard deviation is {@code share} times the
     * asset's at maturity.
     */
    static SpotGreeksMethod deltaDifference(double share, TiltGroups tilts) {
        return new DeltaDifference(path -> path.smoothScale(share, tilts).times((float) DELTA_STEP));
    }
}
