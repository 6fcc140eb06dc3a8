package dev.lockstep.runtime.host;

import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Profile;
import java.util.Objects;

/** The options for how a job runs, which every workload shares. None of them changes a result. */
public record Execution(Device device, int threads, boolean verification, Profile profile) {
    /** Uses any device and all cores, without verification. Its profile is shared, and nobody reads it. */
    public static final Execution DEFAULT =
            new Execution(Device.AUTO, Runtime.getRuntime().availableProcessors(), false, new Profile());

    public Execution {
        Objects.requireNonNull(device, "device");
        Objects.requireNonNull(profile, "profile");
        if (threads < 1) {
            throw new IllegalArgumentException("threads must be at least 1, not " + threads);
        }
    }

    public Execution withDevice(Device other) {
        return new Execution(other, threads, verification, profile);
    }

    public Execution withThreads(int other) {
        return new Execution(device, other, verification, profile);
    }

    public Execution withVerification(boolean other) {
        return new Execution(device, threads, other, profile);
    }

    public Execution withProfile(Profile other) {
        return new Execution(device, threads, verification, other);
    }
}
