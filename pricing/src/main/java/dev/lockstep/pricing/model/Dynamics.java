package dev.lockstep.pricing.model;

import dev.lockstep.pricing.Asset;
import dev.lockstep.pricing.BlackScholes;
import dev.lockstep.pricing.Heston;
import dev.lockstep.pricing.Model;
import dev.lockstep.pricing.Option;
import dev.lockstep.pricing.program.ProgramRecorder;
import dev.lockstep.pricing.program.Real;
import java.util.List;

/** A model over the life of one option: its statistics, its tilts, and the scheme that steps its paths. */
public sealed interface Dynamics permits LognormalDynamics, HestonDynamics {
    /** The maximum number of time steps in a path, which limits how long one kernel launch can take. */
    int MAX_STEPS = Option.MAX_DATES;

    /**
     * When continuous monitoring needs many steps, their number is a multiple of this. A tilt's periods may therefore
     * end at any multiple of the maturity divided by this.
     */
    int MONITORING_DATES = 32;

    /**
     * A tilt's cumulant: the logarithm of the mean of exp(Σ power × move). It is infinite if the tilt cannot be
     * simulated.
     *
     * @param slope the derivative of the value with respect to the first asset's initial variance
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

    /** Returns this model if it is Black-Scholes, and otherwise the Black-Scholes model with the same mean variance. */
    LognormalDynamics lognormal();

    default double rate() {
        return lognormal().model().rate();
    }

    default List<Asset> assets() {
        return lognormal().model().assets();
    }

    /** Returns whether all paths are the same, because there is no volatility or no time left. */
    default boolean isDeterministic() {
        return maturity() == 0 || assets().stream().allMatch(asset -> asset.volatility() == 0);
    }

    /** Returns the first asset's initial annual variance. */
    double variance();

    /** Returns the same model with another initial variance. */
    Dynamics withVariance(double variance);

    /** Returns the maximum {@link #variance} that the model allows. */
    double maxVariance();

    /** Returns the change of the initial variance that would double the variance expected over the given time. */
    double varianceScale(double years);

    /**
     * Returns the smallest change of the first asset's log price over which its density at the given time varies much.
     */
    double finestScale(double years);

    /** Returns the share of a move's standard deviation that is normal, conditional on the path of the variance. */
    double normalShare();

    /**
     * Returns the share of a standard deviation over which the density is smooth. It is taken to be at least a quarter,
     * even with a correlation of ±1.
     */
    default double smoothShare() {
        return Math.max(0.25, normalShare());
    }

    /** Returns whether much of an asset's variance comes from paths that plain sampling would seldom draw. */
    boolean heavyTailed();

    LogMoment logMoment(Tilt tilt);

    /**
     * Returns the tilt under which the given moves of the only asset are typical.
     *
     * @param base 0 for the risk-neutral measure, or 1 for the asset as numeraire. The rarity is counted in this
     *     measure, and a period whose move is NaN keeps this power
     * @param ends the time at which each period ends
     * @param moves the change of the log return over each period
     */
    Tilt toward(double base, double[] ends, double[] moves);

    /**
     * Creates the scheme that records a path's time steps.
     *
     * @param continuous whether the payoff monitors the path between dates, for which the scheme may use more dates
     * @param chosen the index of the path's tilt in the mixture
     * @param volatilityShift a zero with respect to which Black-Scholes paths can be differentiated for vega
     */
    SteppingScheme scheme(
            ProgramRecorder recorder,
            int dates,
            boolean continuous,
            TiltMixture mixture,
            Real chosen,
            Real volatilityShift);
}
