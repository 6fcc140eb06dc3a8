package dev.lockstep.pricing.payoff;

import dev.lockstep.pricing.program.Real;
import java.util.Optional;
import java.util.function.Function;

/**
 * How one option is simulated. Its value is split into a known part, such as the forward in an option that is deep in the
 * money, and a residual that is 0 on most paths. Tilts then draw the paths on which the residual is not 0. So a small Greek is not
 * lost in the noise of a large price.
 *
 * @param dates the even dates at which a path is looked at
 * @param continuous whether it is looked at between them too
 * @param unitValue what a residual of 1 is worth today, in money
 * @param known in the same units as the residual
 */
public record PayoffPlan(
        int dates,
        boolean continuous,
        double unitValue,
        KnownPart known,
        TiltGroups tilts,
        SpotGreeksMethod method,
        PayoffRecorder payoffRecorder) {
    /** A value that needs no simulation, with its derivatives by the spot and the volatility. It has no gamma. */
    public record KnownPart(double value, double delta, double vega) {
        static final KnownPart NOTHING = new KnownPart(0, 0, 0);
    }

    /**
     * What a path gives.
     *
     * @param control a number that moves with the residual, and whose mean is known
     */
    public record PathValue(
            Real residual, Real control, double controlMean, Optional<ConditionalGamma> conditionalGamma) {
        PathValue(Real residual, Real control, double controlMean) {
            this(residual, control, controlMean, Optional.empty());
        }
    }

    /** A payoff's own estimate of its gamma times the squared spot, which stands in for a likelihood ratio. */
    @FunctionalInterface
    public interface ConditionalGamma {
        /** Given the normal part of the move to the first date. */
        Real of(Real shock, Real deviation);
    }

    /** For an option that no path can make pay. */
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
        /** Starts following a path, and returns what to do at its end, given a shift of the spots. */
        Function<SpotShift, PathValue> follow(PathView path);
    }
}
