package dev.lockstep.life;

import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Profile;
import dev.lockstep.runtime.host.ExecutionOptions;
import java.util.Objects;
import java.util.function.Consumer;

/** How a {@link SoupSearch} is run. None of it changes a result. Each {@code with} method returns new options. */
public final class SoupSearchOptions {
    /** The default options, which choose the device automatically and use all cores. */
    public static final SoupSearchOptions DEFAULT = new SoupSearchOptions(ExecutionOptions.DEFAULT, _ -> {});

    final ExecutionOptions execution;
    private final Consumer<RareFind> rareFinds;

    private SoupSearchOptions(ExecutionOptions execution, Consumer<RareFind> rareFinds) {
        this.rareFinds = rareFinds;
        this.execution = execution;
    }

    /** Counts on this device. */
    public SoupSearchOptions withDevice(Device device) {
        return new SoupSearchOptions(execution.withDevice(device), rareFinds);
    }

    /** Uses this many CPU threads. With a GPU, they finish the soups that the GPU cannot. */
    public SoupSearchOptions withThreads(int threads) {
        return new SoupSearchOptions(execution.withThreads(threads), rareFinds);
    }

    /**
     * Has another engine count every soup again: the CPU after a GPU, and the general sparse engine after the CPU. A
     * difference throws {@link dev.lockstep.runtime.MismatchException}.
     */
    public SoupSearchOptions withVerification(boolean verify) {
        return new SoupSearchOptions(execution.withVerification(verify), rareFinds);
    }

    /** Adds the search's time to a profile. */
    public SoupSearchOptions withProfile(Profile profile) {
        return new SoupSearchOptions(execution.withProfile(profile), rareFinds);
    }

    /**
     * Passes on each {@linkplain Census#rare rare object} soon after it is found, for the first ten soups of a count that have
     * it. The listener is called on the thread that counts.
     */
    public SoupSearchOptions withRareFinds(Consumer<RareFind> listener) {
        return new SoupSearchOptions(execution, Objects.requireNonNull(listener));
    }

    /** The listener for rare objects. */
    public Consumer<RareFind> rareFinds() {
        return rareFinds;
    }

    /** The device that was asked for, which may be {@link Device#AUTO}. */
    public Device device() {
        return execution.device();
    }

    /** Whether every soup is counted a second time. */
    public boolean verification() {
        return execution.verification();
    }

    /** The profile that receives the search's time. */
    public Profile profile() {
        return execution.profile();
    }
}
