package dev.lockstep.life;

import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Profile;
import java.util.Optional;

/** How a {@link SoupSearch} is run. None of it changes a result. Each {@code with} method returns new options. */
public final class SoupSearchOptions {
    /** Any device, and all cores. */
    public static final SoupSearchOptions DEFAULT =
            new SoupSearchOptions(Device.AUTO, Runtime.getRuntime().availableProcessors(), false, Optional.empty());

    final Device device;
    final int threads;
    final boolean verification;
    final Optional<Profile> profile;

    private SoupSearchOptions(Device device, int threads, boolean verification, Optional<Profile> profile) {
        this.device = device;
        this.threads = threads;
        this.verification = verification;
        this.profile = profile;
    }

    public SoupSearchOptions withDevice(Device device) {
        return new SoupSearchOptions(device, threads, verification, profile);
    }

    /** Uses this many CPU threads. With a GPU they make the soups, and finish the hard ones. */
    public SoupSearchOptions withThreads(int threads) {
        if (threads < 1) {
            throw new IllegalArgumentException("threads must be at least 1, not " + threads);
        }
        return new SoupSearchOptions(device, threads, verification, profile);
    }

    /**
     * Has another engine count every soup again: the CPU after a GPU, and the general sparse engine after the CPU. A
     * difference throws {@link MismatchException}.
     */
    public SoupSearchOptions withVerification(boolean verify) {
        return new SoupSearchOptions(device, threads, verify, profile);
    }

    /** Adds the search's time to a profile. */
    public SoupSearchOptions withProfile(Profile profile) {
        return new SoupSearchOptions(device, threads, verification, Optional.of(profile));
    }
}
