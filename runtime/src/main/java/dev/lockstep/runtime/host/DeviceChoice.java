package dev.lockstep.runtime.host;

import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.UnavailableException;
import java.util.Optional;
import java.util.function.Function;

/**
 * Tracks the device on which a job runs, and the reason for it. A job starts on the CPU. If the user asked for a GPU, a
 * failure of that GPU is thrown. {@link Device#AUTO} tries the first GPU once, when the job proves large enough, and
 * falls back to the CPU if that fails.
 */
public final class DeviceChoice {
    public static final String AS_ASKED = "as asked";
    public static final String TOO_SMALL = "the job is too small to repay starting a GPU";
    public static final String LARGE_ENOUGH = "the job is large enough for a GPU";

    private final Device requested;
    private Device device = Device.CPU;
    private String reason;
    private boolean tried;

    public DeviceChoice(Device requested) {
        this.requested = requested;
        reason = requested instanceof Device.Auto ? TOO_SMALL : AS_ASKED;
    }

    /**
     * Moves the job to a GPU if it should move now, and returns what {@code start} creates there. Otherwise the result
     * is empty.
     *
     * @throws UnavailableException if {@code start} does, for a GPU that was asked for
     */
    public <T> Optional<T> startGpu(boolean worthIt, Function<Device.Gpu, T> start) {
        if (tried || !(requested instanceof Device.Gpu || (requested instanceof Device.Auto && worthIt))) {
            return Optional.empty();
        }
        tried = true;
        Device.Gpu gpu = requested instanceof Device.Gpu asked ? asked : new Device.Gpu(0);
        try {
            T started = start.apply(gpu);
            device = gpu;
            reason = requested instanceof Device.Auto ? LARGE_ENOUGH : AS_ASKED;
            return Optional.of(started);
        } catch (UnavailableException e) {
            fallBackToCpu(e);
            return Optional.empty();
        }
    }

    /** Falls back to the CPU for the rest of the job. If the user chose the device, this throws the failure instead. */
    public void fallBackToCpu(UnavailableException failure) {
        if (!(requested instanceof Device.Auto)) {
            throw failure;
        }
        device = Device.CPU;
        reason = failure.describeWithoutCpu();
    }

    /** The device in use, which is never {@link Device#AUTO}. */
    public Device device() {
        return device;
    }

    public String reason() {
        return reason;
    }
}
