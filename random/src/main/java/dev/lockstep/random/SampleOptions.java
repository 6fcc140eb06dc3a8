package dev.lockstep.random;

import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.MismatchException;
import dev.lockstep.runtime.Profile;
import dev.lockstep.runtime.host.ExecutionOptions;

/** Which values a {@link SampleStream} makes, and where it makes them. Each {@code with} method returns new options. */
public final class SampleOptions {
    /** 32-bit words from the start of the stream, made on the CPU, and turned into text on all cores. */
    public static final SampleOptions DEFAULT = new SampleOptions(Distribution.BITS, 0, ExecutionOptions.DEFAULT);

    final Distribution distribution;
    final long skip;
    final ExecutionOptions execution;

    private SampleOptions(Distribution distribution, long skip, ExecutionOptions execution) {
        this.distribution = distribution;
        this.skip = skip;
        this.execution = execution;
    }

    /** Chooses the kind of value. */
    public SampleOptions withDistribution(Distribution other) {
        return new SampleOptions(other, skip, execution);
    }

    /**
     * Skips this many values at the start of the stream.
     *
     * @throws IllegalArgumentException if the number is negative
     */
    public SampleOptions withSkip(long values) {
        if (values < 0) {
            throw new IllegalArgumentException("a skip is from 0 to 2^63 - 1 values, not " + values);
        }
        return new SampleOptions(distribution, values, execution);
    }

    /** Chooses the device. {@link Device#AUTO} means the CPU, which makes values faster than they can be written. */
    public SampleOptions withDevice(Device device) {
        return new SampleOptions(distribution, skip, execution.withDevice(device));
    }

    /** Sets the number of threads that turn values into text. */
    public SampleOptions withThreads(int threads) {
        return new SampleOptions(distribution, skip, execution.withThreads(threads));
    }

    /** Compares every value with the scalar reference. A difference throws {@link MismatchException}. */
    public SampleOptions withVerification(boolean verify) {
        return new SampleOptions(distribution, skip, execution.withVerification(verify));
    }

    /** Adds the time that is spent to this profile. */
    public SampleOptions withProfile(Profile profile) {
        return new SampleOptions(distribution, skip, execution.withProfile(profile));
    }
}
