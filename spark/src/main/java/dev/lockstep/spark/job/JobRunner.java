package dev.lockstep.spark.job;

import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.Profile;
import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.spark.SparkConnection;
import dev.lockstep.spark.task.TaskFunction;
import dev.lockstep.spark.task.TaskOutcome;
import dev.lockstep.spark.task.TaskStatistics;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;

/**
 * Runs the Spark jobs of one search or pricer, and records which devices their tasks used. It opens the connection when
 * the context is first needed, so the methods that may wait for that take a monitor.
 */
public final class JobRunner implements AutoCloseable {
    private final SparkConnection connection;
    private final Profile profile;
    private @Nullable JavaSparkContext context;
    private TaskStatistics total = TaskStatistics.NONE;

    public JobRunner(SparkConnection connection, Profile profile) {
        this.connection = connection;
        this.profile = profile;
    }

    private JavaSparkContext context(Monitor monitor) {
        if (context == null) {
            context = profile.get(
                    Profile.Phase.STARTUP,
                    () -> new BlockingCall<>(connection::open)
                            .await(withHealthCheck(monitor), JobRunner::translateStartFailure));
        }
        return context;
    }

    private static RuntimeException translateStartFailure(Throwable failure) {
        return failure instanceof RuntimeException unchecked
                ? unchecked
                : new UnavailableException("Spark could not start: " + failure, failure);
    }

    /** Returns a monitor that also lets the connection end the wait, by throwing. */
    private Monitor withHealthCheck(Monitor monitor) {
        return new Monitor() {
            @Override
            public boolean cancelled() {
                connection.checkHealth();
                return monitor.cancelled();
            }
        };
    }

    /** Returns the number of task slots, which is how many tasks can run at once. It changes as executors come and go. */
    public int slots(Monitor monitor) {
        SparkContext spark = context(monitor).sc();
        try {
            // Spark has no documented call for this. Its default parallelism is only a fallback, because that ignores
            // GPUs, and users often set it to a multiple of the cores.
            return Math.max(
                    1,
                    spark.maxNumConcurrentTasks(spark.resourceProfileManager().defaultResourceProfile()));
        } catch (LinkageError notInThisSpark) {
            return Math.max(1, spark.defaultParallelism() / threadsPerTask(monitor));
        }
    }

    public int threadsPerTask(Monitor monitor) {
        return Math.max(1, (int) context(monitor).getConf().getDouble("spark.task.cpus", 1));
    }

    /** Starts a job with one task for each input. Spark's web page shows the description. */
    public <I extends Serializable, R extends Serializable> SparkJob<R> start(
            String description, TaskFunction<I, R> function, List<I> inputs, Monitor monitor) {
        return new SparkJob<>(context(monitor), description, function, inputs, threadsPerTask(monitor));
    }

    /**
     * Waits for a job and closes it. If a task failed, this throws its exception.
     *
     * @throws java.util.concurrent.CancellationException if the monitor cancels the wait
     */
    public <R extends Serializable> TaskOutcome.Success<R> await(SparkJob<R> job, Monitor monitor) {
        try (job) {
            TaskOutcome.Success<R> outcome = profile.get(
                            Profile.Phase.KERNELS, () -> job.await(withHealthCheck(monitor)))
                    .orThrow();
            total = total.plus(outcome.statistics());
            return outcome;
        }
    }

    /** Returns the GPU if any task so far has used one, and otherwise the CPU. */
    public Device device() {
        return total.gpuWork() > 0 ? Device.GPU : Device.CPU;
    }

    /** Says how many tasks ran, why any of them used the CPU, and how the work was shared if both devices were used. */
    public String reason() {
        boolean mixed = total.gpuWork() > 0 && !total.cpuReason().isEmpty();
        return String.format(Locale.ROOT, "Spark ran %,d task%s", total.tasks(), total.tasks() == 1 ? "" : "s")
                + (mixed
                        ? String.format(
                                Locale.ROOT, ", %.1f%% of the work on GPUs", 100 * total.gpuWork() / total.work())
                        : "")
                + (total.cpuReason().isEmpty() ? "" : "; " + total.cpuReason());
    }

    @Override
    public void close() {
        connection.close();
    }
}
