package dev.lockstep.spark.task;

import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.UnavailableException;
import java.util.Optional;
import java.util.concurrent.CancellationException;

/**
 * The cores and the GPU that Spark has assigned to a task.
 *
 * @param threads the number of threads that the task may use
 * @param gpu the address of the assigned GPU, as the cluster's discovery script wrote it
 * @param monitor reports a cancellation when Spark kills the task
 */
public record TaskResources(int threads, Optional<String> gpu, Monitor monitor) {
    /**
     * Chooses the CPU or one GPU for the task. A GPU that Spark has not assigned may belong to another job, so it is used
     * only if the user explicitly requested a GPU.
     */
    Device chooseDevice(Device requested) {
        if (requested instanceof Device.Cpu || gpu.isEmpty()) {
            return requested instanceof Device.Gpu ? requested : Device.CPU;
        }
        try {
            return Device.parse("gpu:" + gpu.get());
        } catch (IllegalArgumentException e) {
            throw new UnavailableException(
                    "Spark assigned the GPU '" + gpu.get() + "': have the discovery script list CUDA's numbers, from 0",
                    e);
        }
    }

    void throwIfCancelled() {
        if (monitor.cancelled()) {
            throw new CancellationException("Spark has killed the task");
        }
    }
}
