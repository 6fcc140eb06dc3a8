package dev.lockstep.runtime.host;

import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Profile;
import java.util.Objects;

/** The options for how a job runs, which every workload shares. None of them changes a result. */
public record ExecutionOptions(Device device, int threads, boolean verification, Profile profile) {
    /** Uses any device and all cores, without verification. Its profile is shared, and nobody reads it. */
    public static final ExecutionOptions DEFAULT =
            new ExecutionOptions(Device.AUTO, Runtime.getRuntime().availableProcessors(), false, new Profile());

    public ExecutionOptions {
        Objects.requireNonNull(device, "device");
        Objects.requireNonNull(profile, "profile");
        if (threads < 1) {
            throw new IllegalArgumentException("threads must be at least 1, not " + threads);
        }
    }

    public ExecutionOptions withDevice(Device other) {
        return new ExecutionOptions(other, threads, verification, profile);
    }

    public ExecutionOptions withThreads(int other) {
        return new ExecutionOptions(device, other, verification, profile);
    }

    public ExecutionOptions withVerification(boolean other) {
        return new ExecutionOptions(device, threads, other, profile);
    }

    public ExecutionOptions withProfile(Profile other) {
        return new ExecutionOptions(device, threads, verification, other);
    }
}
