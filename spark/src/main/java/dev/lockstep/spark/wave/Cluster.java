package dev.lockstep.spark.wave;

import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.Profile;
import dev.lockstep.spark.task.Effort;
import dev.lockstep.spark.task.Report;
import dev.lockstep.spark.task.Work;
import java.util.List;
import java.util.Locale;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;

/** Runs the waves of one search or pricer, and keeps account of where they ran. */
public final class Cluster implements AutoCloseable {
    private final Connection connection;
    private final Profile profile;
    private @Nullable JavaSparkContext context;
    private Effort total = Effort.NONE;

    public Cluster(Connection connection, Profile profile) {
        this.connection = connection;
        this.profile = profile;
    }

    private JavaSparkContext context(Monitor monitor) {
        if (context == null) {
            context = profile.get(Profile.Phase.STARTUP, () -> connection.open(monitor));
        }
        return context;
    }

    /** How many tasks can run at once, as executors come and go. */
    public int slots(Monitor monitor) {
        SparkContext spark = context(monitor).sc();
        try {
            // No documented call says this. The default parallelism ignores GPUs, and is often set to a multiple.
            return Math.max(
                    1,
                    spark.maxNumConcurrentTasks(spark.resourceProfileManager().defaultResourceProfile()));
        } catch (LinkageError notInThisSpark) {
            return Math.max(1, spark.defaultParallelism() / threadsOfATask(monitor));
        }
    }

    public int threadsOfATask(Monitor monitor) {
        return Math.max(1, (int) context(monitor).getConf().getDouble("spark.task.cpus", 1));
    }

    public Wave start(String description, Work work, List<byte[]> pieces, Monitor monitor) {
        return new Wave(context(monitor), description, work, pieces, threadsOfATask(monitor));
    }

    /** Waits for a wave's report, or throws {@link java.util.concurrent.CancellationException}. */
    public Report finish(Wave wave, Monitor monitor) {
        var watchful = new Monitor() {
            @Override
            public boolean cancelled() {
                connection.check();
                return monitor.cancelled();
            }
        };
        try (wave) {
            Report report = profile.get(Profile.Phase.KERNELS, () -> wave.await(watchful));
            total = total.plus(report.effort());
            return report;
        }
    }

    /** A GPU, if any task so far has used one. */
    public Device device() {
        return total.onGpus() > 0 ? Device.GPU : Device.CPU;
    }

    public String reason() {
        boolean mixed = total.onGpus() > 0 && !total.whyCpu().isEmpty();
        return String.format(Locale.ROOT, "Spark ran %,d task%s", total.tasks(), total.tasks() == 1 ? "" : "s")
                + (mixed
                        ? String.format(
                                Locale.ROOT, ", %.1f%% of the work on GPUs", 100 * total.onGpus() / total.size())
                        : "")
                + (total.whyCpu().isEmpty() ? "" : "; " + total.whyCpu());
    }

    @Override
    public void close() {
        connection.close();
    }
}
