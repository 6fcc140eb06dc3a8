package dev.lockstep.spark.task;

import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.UnavailableException;
import java.util.Optional;
import java.util.concurrent.CancellationException;

/**
 * What Spark has given a task.
 *
 * @param gpu the address of its card, as the cluster's discovery script wrote it
 */
public record Slot(int threads, Optional<String> gpu, Monitor monitor) {
    /** A card that Spark has not assigned may be another job's, so it is taken only if the user asks for one. */
    Device device(Device asked) {
        if (asked instanceof Device.Cpu || gpu.isEmpty()) {
            return asked instanceof Device.Gpu ? asked : Device.CPU;
        }
        try {
            return Device.parse("gpu:" + gpu.get());
        } catch (IllegalArgumentException e) {
            throw new UnavailableException(
                    "Spark assigned the GPU '" + gpu.get() + "': have the discovery script list CUDA's numbers, from 0",
                    e);
        }
    }

    public void throwIfCancelled() {
        if (monitor.cancelled()) {
            throw new CancellationException("Spark has killed the task");
        }
    }
}
