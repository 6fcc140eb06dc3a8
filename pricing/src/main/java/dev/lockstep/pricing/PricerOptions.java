package dev.lockstep.pricing;

import dev.lockstep.pricing.estimate.SequentialSampling;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.MismatchException;
import dev.lockstep.runtime.Profile;
import dev.lockstep.runtime.host.ExecutionOptions;
import java.util.Objects;
import java.util.function.Consumer;

/** Says how a {@link Pricer} works. Options are immutable: each {@code with} method returns new ones. */
public final class PricerOptions {
    /**
     * The defaults: seed 0, both kinds of variance reduction, no Greeks, any device and all cores. An option gets 2^20
     * paths, and more if an error is large compared with its value.
     */
    public static final PricerOptions DEFAULT = new PricerOptions(new Settings());

    private static final long MIN_PATHS = 8;

    /**
     * The values. An instance is changed only before it is given to the constructor, whose final field publishes it
     * safely.
     */
    static final class Settings implements Cloneable {
        long seed;
        SequentialSampling.StoppingRule stoppingRule = new SequentialSampling.StoppingRule.AtLeast(1 << 20);
        boolean greeks;
        VarianceReduction reduction = VarianceReduction.BOTH;
        int stepsPerYear = 32;
        ExecutionOptions execution = ExecutionOptions.DEFAULT;

        private Settings copy() {
            try {
                return (Settings) clone();
            } catch (CloneNotSupportedException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    final Settings settings;

    private PricerOptions(Settings settings) {
        this.settings = settings;
    }

    /** Sets the seed. All options use the same random numbers, so the errors of similar options are correlated. */
    public PricerOptions withSeed(long seed) {
        return with(next -> next.seed = seed);
    }

    /**
     * Sets a fixed number of paths for each option, from 8 to 2^50, and replaces any tolerance. With antithetic pairs,
     * an odd number is rounded up.
     */
    public PricerOptions withPaths(long paths) {
        require(
                paths >= MIN_PATHS && paths <= SequentialSampling.MAX_PATHS,
                "the paths must be from " + MIN_PATHS + " to 2^50, not " + paths);
        return with(next -> next.stoppingRule = new SequentialSampling.StoppingRule.Paths(paths));
    }

    /**
     * Simulates each option until its price's standard error is at most this. It replaces any fixed number of paths.
     */
    public PricerOptions withTolerance(double standardError) {
        require(
                standardError > 0 && Double.isFinite(standardError),
                "the tolerance must be above 0, not " + TermLimits.text(standardError));
        return with(next -> next.stoppingRule = new SequentialSampling.StoppingRule.Tolerance(standardError));
    }

    /** Also estimates the {@link Greeks}, from the same paths. That does not change a price. */
    public PricerOptions withGreeks(boolean greeks) {
        return with(next -> next.greeks = greeks);
    }

    public PricerOptions withVarianceReduction(VarianceReduction reduction) {
        return with(next -> next.reduction = Objects.requireNonNull(reduction));
    }

    /**
     * Sets the minimum number of time steps a year in a {@link Heston} model, which is 32 by default. Black-Scholes
     * steps are exact, so it does not affect them.
     */
    public PricerOptions withStepsPerYear(int steps) {
        require(steps >= 1, "the steps a year must be at least 1, not " + steps);
        return with(next -> next.stepsPerYear = steps);
    }

    public PricerOptions withDevice(Device device) {
        return with(next -> next.execution = next.execution.withDevice(device));
    }

    /** Uses at most this many CPU threads. */
    public PricerOptions withThreads(int threads) {
        return with(next -> next.execution = next.execution.withThreads(threads));
    }

    /** Repeats every priced path on the slow scalar reference, and throws {@link MismatchException} if a sum differs. */
    public PricerOptions withVerification(boolean verify) {
        return with(next -> next.execution = next.execution.withVerification(verify));
    }

    /** Adds the time of each phase to a profile. */
    public PricerOptions withProfile(Profile profile) {
        return with(next -> next.execution = next.execution.withProfile(profile));
    }

    /** Returns the device that was asked for, which may be {@link Device#AUTO}. */
    public Device device() {
        return settings.execution.device();
    }

    /** Returns whether every path is repeated on the scalar reference engine. */
    public boolean verification() {
        return settings.execution.verification();
    }

    /** Returns the profile that receives the time of each phase. */
    public Profile profile() {
        return settings.execution.profile();
    }

    private PricerOptions with(Consumer<Settings> change) {
        Settings next = settings.copy();
        change.accept(next);
        return new PricerOptions(next);
    }

    private static void require(boolean condition, String message) {
        if (!condition) {
            throw new IllegalArgumentException(message);
        }
    }
}
