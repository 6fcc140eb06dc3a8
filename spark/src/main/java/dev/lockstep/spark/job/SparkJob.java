package dev.lockstep.spark.job;

import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.spark.task.JavaSerialization;
import dev.lockstep.spark.task.TaskFunction;
import dev.lockstep.spark.task.TaskOutcome;
import java.io.Serializable;
import java.util.List;
import java.util.UUID;
import org.apache.spark.SparkException;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * One Spark job, which runs a task for each input and merges their outcomes in a tree. It starts when it is created, and
 * closing it kills any tasks that are still running.
 *
 * @param <R> the merged result
 */
public final class SparkJob<R extends Serializable> implements AutoCloseable {
    /** The tree is made deep enough that no machine merges many more outcomes than this at once. */
    private static final double FAN_IN = 8;

    private final JavaSparkContext context;
    private final String tag = "lockstep-" + UUID.randomUUID();
    private final BlockingCall<byte[]> call;

    <I extends Serializable> SparkJob(
            JavaSparkContext context, String description, TaskFunction<I, R> function, List<I> inputs, int threads) {
        this.context = context;
        List<byte[]> partitions =
                inputs.stream().map(JavaSerialization::toBytes).toList();
        int depth = Math.max(1, (int) Math.ceil(Math.log(partitions.size()) / Math.log(FAN_IN)));
        // A new thread inherits a copy of the caller's job properties, such as its scheduler pool. So those apply to
        // this
        // job too, and the tag and the description that are set here do not leak back to the caller.
        call = new BlockingCall<>(() -> {
            context.addJobTag(tag);
            context.setJobDescription(description);
            return context.parallelize(partitions, partitions.size())
                    .map(new RunTask<>(function, threads, context.isLocal()))
                    .treeReduce(new MergeOutcomes<>(function), depth);
        });
    }

    TaskOutcome<R> await(Monitor monitor) {
        return JavaSerialization.fromBytes(call.await(monitor, SparkJob::translateFailure));
    }

    private static RuntimeException translateFailure(Throwable failure) {
        String message = failure instanceof SparkException ? String.valueOf(failure.getMessage()) : failure.toString();
        String cause = message.contains(UnsupportedClassVersionError.class.getSimpleName())
                ? "its executors need Java 25: set JAVA_HOME on the workers"
                : message.lines().findFirst().orElse("");
        return new UnavailableException("the Spark job failed: " + cause, failure);
    }

    /** Cancels the job. A job that has not yet reached the scheduler misses a cancellation, so this repeats it. */
    @Override
    public void close() {
        call.cancel(() -> {
            if (!context.sc().isStopped()) {
                context.cancelJobsWithTag(tag);
            }
        });
    }
}
