package dev.lockstep.pricing.payoff;

import dev.lockstep.pricing.program.Real;
import java.util.Optional;
import java.util.function.Function;

/**
 * Says how one option is simulated. The option's value is split into a <i>known part</i>, such as the forward in an
 * option that is deep in the money, and a <i>residual</i> that is 0 on most paths. Tilts then draw the paths on which
 * the residual is not 0. That keeps a small Greek from being lost in the noise of a large price.
 *
 * @param dates the number of evenly spaced dates at which a path is observed
 * @param continuous whether the path is also monitored between them
 * @param unitValue today's value, in money, of a residual of 1
 * @param known the known part, in the same units as the residual
 */
public record PayoffPlan(
        int dates,
        boolean continuous,
        double unitValue,
        KnownPart known,
        TiltGroups tilts,
        SpotGreeksMethod method,
        PayoffRecorder payoffRecorder) {
    /** A value that needs no simulation, with its delta and vega. Its gamma is 0. */
    public record KnownPart(double value, double delta, double vega) {
        static final KnownPart NOTHING = new KnownPart(0, 0, 0);
    }

    /**
     * What a payoff computes from one path.
     *
     * @param control the control variate: a number that moves with the residual, and whose mean is {@code controlMean}
     */
    public record PathValue(
            Real residual, Real control, double controlMean, Optional<ConditionalGamma> conditionalGamma) {
        PathValue(Real residual, Real control, double controlMean) {
            this(residual, control, controlMean, Optional.empty());
        }
    }

    /** A payoff's own estimator of gamma times the squared spot, which replaces the likelihood ratio. */
    @FunctionalInterface
    public interface ConditionalGamma {
        /** Computes the estimate from the shock and the standard deviation of the normal part of the first move. */
        Real of(Real shock, Real deviation);
    }

    /** Returns the plan of an option that pays nothing on any path. */
    static PayoffPlan worthless(ScaledMarket market) {
        SpotGreeksMethod method =
                new SpotGreeksMethod.DeltaDifference(path -> path.parameter(SpotGreeksMethod.DELTA_STEP));
        return new PayoffPlan(1, false, market.unitValue(), KnownPart.NOTHING, TiltGroups.NONE, method, path -> _ -> {
            Real zero = path.recorder().constant(0);
            return new PathValue(zero, zero, 0);
        });
    }

    /** Records a payoff's arithmetic. */
    @FunctionalInterface
    public interface PayoffRecorder {
        /**
         * Attaches the payoff to a path, and returns a function that computes its final value for a shift of the spots.
         */
        Function<SpotShift, PathValue> follow(PathView path);
    }
}
