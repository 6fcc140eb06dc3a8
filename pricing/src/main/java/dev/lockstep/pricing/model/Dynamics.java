package dev.lockstep.pricing.model;

import dev.lockstep.pricing.Asset;
import dev.lockstep.pricing.BlackScholes;
import dev.lockstep.pricing.Heston;
import dev.lockstep.pricing.Model;
import dev.lockstep.pricing.program.Real;
import dev.lockstep.pricing.program.Recorder;
import java.util.List;
import java.util.Optional;

/** A model on the time grid of one option. */
public interface Dynamics {
    /** The most time steps in a path, which bounds the time of a launch. */
    int MAX_STEPS = 100_000;

    /** At this deviation of its logarithm, half of a price's variance comes from beyond 5σ. */
    double HEAVY_DEVIATION = 2.5;

    static Dynamics of(Model model, double maturity, int dates, int stepsPerYear) {
        return switch (model) {
            case BlackScholes lognormal -> new Lognormal(lognormal, maturity / dates);
            case Heston heston -> new QuadraticExponential(heston, maturity, dates, stepsPerYear);
        };
    }

    double rate();

    /** The assets. Where the volatility is not constant, it is the root of the mean variance. */
    List<Asset> assets();

    /** The model, if it is Black-Scholes. Then there are closed forms, and paths are smooth in the volatility. */
    Optional<BlackScholes> lognormal();

    int stepsPerDate();

    int drawsPerStep();

    /** Whether paths too rare to be sampled carry most of an asset's variance. */
    default boolean heavyTailed(double maturity) {
        return assets().stream().anyMatch(asset -> asset.volatility() * Math.sqrt(maturity) > HEAVY_DEVIATION);
    }

    /** Whether all paths are the same. */
    boolean certain();

    /** Whether the first step's {@link Motion.Move#deviation} is always above zero. */
    boolean hasDensity();

    /** Starts a path, with the volatility raised by a shift. */
    Motion start(Recorder recorder, Real volatilityShift);
}
