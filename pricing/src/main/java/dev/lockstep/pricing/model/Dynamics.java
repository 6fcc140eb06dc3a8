package dev.lockstep.pricing.model;

import dev.lockstep.pricing.Asset;
import dev.lockstep.pricing.BlackScholes;
import dev.lockstep.pricing.Heston;
import dev.lockstep.pricing.Model;
import dev.lockstep.pricing.Option;
import dev.lockstep.pricing.program.ProgramRecorder;
import dev.lockstep.pricing.program.Real;
import java.util.List;

/** A model over the life of one option. */
public sealed interface Dynamics permits LognormalDynamics, HestonDynamics {
    /** The most time steps in a path, which bounds the time of a launch. */
    int MAX_STEPS = Option.MAX_DATES;

    /** A continuous watch that needs many steps has a multiple of this, so a tilt's legs may end at such fractions. */
    int MONITORING_DATES = 32;

    /**
     * The logarithm of the mean of exp(Σ power × move). It is infinite for a tilt that cannot be simulated.
     *
     * @param slope its derivative by the first asset's variance at the start
     */
    record LogMoment(double value, double slope) {}

    static Dynamics of(Model model, double maturity, int dates, TimeResolution resolution) {
        return switch (model) {
            case BlackScholes lognormal -> new LognormalDynamics(lognormal, maturity);
            case Heston heston -> {
                var dynamics = new HestonDynamics(heston, maturity, resolution);
                dynamics.requireFewEnoughSteps(dates);
                yield dynamics.isDeterministic() ? dynamics.lognormal() : dynamics;
            }
        };
    }

    double maturity();

    /** The model if it is Black-Scholes, and else the Black-Scholes model with its mean variance. */
    LognormalDynamics lognormal();

    default double rate() {
        return lognormal().model().rate();
    }

    default List<Asset> assets() {
        return lognormal().model().assets();
    }

    /** Whether all paths are the same. */
    default boolean isDeterministic() {
        return maturity() == 0 || assets().stream().allMatch(asset -> asset.volatility() == 0);
    }

    /** The first asset's variance for a year, at the start. */
    double variance();

    /** The same model from another variance. */
    Dynamics withVariance(double variance);

    /** The highest {@link #variance} that a model may have. */
    double maxVariance();

    /** The change of that variance that would double the variance expected over so many years. */
    double varianceScale(double years);

    /** The smallest change of the first asset's logarithm over which its density after so long can change much. */
    double finestScale(double years);

    /** The share of a move's deviation that is normal, given all else. */
    double normalShare();

    /** The share of a deviation over which a density is smooth. It is taken to be a quarter even with a correlation of ±1. */
    default double smoothShare() {
        return Math.max(0.25, normalShare());
    }

    /** Whether paths too rare to be drawn often carry much of an asset's variance. */
    boolean heavyTailed();

    LogMoment logMoment(Tilt tilt);

    /**
     * The tilt that makes given moves of the one asset typical.
     *
     * @param base the power of a leg whose move is NaN, and the measure in which the rarity is counted: 0 or 1
     * @param ends when each leg ends
     */
    Tilt toward(double base, double[] ends, double[] moves);

    /**
     * The time steps of a path.
     *
     * @param continuous whether a payoff looks between the dates, for which the scheme may take more of them
     * @param chosen the number of the path's tilt
     * @param volatilityShift a zero by which Black-Scholes paths can be differentiated
     */
    SteppingScheme scheme(
            ProgramRecorder recorder,
            int dates,
            boolean continuous,
            TiltMixture mixture,
            Real chosen,
            Real volatilityShift);
}
