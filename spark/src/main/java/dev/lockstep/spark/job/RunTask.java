package dev.lockstep.spark.job;

import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.spark.task.JavaSerialization;
import dev.lockstep.spark.task.TaskFunction;
import dev.lockstep.spark.task.TaskOutcome;
import dev.lockstep.spark.task.TaskResources;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Optional;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.function.Function;

/**
 * The map step of a job, which Spark sends to the executors. It turns a serialized input into a serialized outcome.
 *
 * @param threads the value of {@code spark.task.cpus}. The driver supplies it, because the call by which a task can read
 *     it differs between Spark's versions.
 * @param local whether tasks run in the driver's own process
 */
record RunTask<I extends Serializable, R extends Serializable>(TaskFunction<I, R> function, int threads, boolean local)
        implements Function<byte[], byte[]> {
    @Override
    public byte[] call(byte[] input) {
        TaskResources resources = resourcesOf(TaskContext.get());
        TaskOutcome<R> outcome = TaskOutcome.of(() -> function.run(JavaSerialization.<I>fromBytes(input), resources));
        Optional<String> stickyError = Gpu.stickyError();
        if (outcome instanceof TaskOutcome.Unavailable && stickyError.isPresent() && !local) {
            // Only a new process can use the GPU again. When a task throws a VirtualMachineError, Spark ends the
            // executor, starts another, and runs the task again.
            throw new InternalError("the executor has lost its GPU: " + stickyError.get());
        }
        return JavaSerialization.toBytes(outcome);
    }

    private TaskResources resourcesOf(TaskContext task) {
        Optional<String> gpu = Optional.ofNullable(task.resourcesJMap().get("gpu"))
                .flatMap(gpus -> Arrays.stream(gpus.addresses()).findFirst());
        return new TaskResources(threads, gpu, new Monitor() {
            @Override
            public boolean cancelled() {
                return task.isInterrupted();
            }
        });
    }
}
