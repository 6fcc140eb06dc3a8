package dev.lockstep.submit;

import dev.lockstep.cli.console.Console;
import dev.lockstep.cli.console.UsageException;
import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.spark.SparkConnection;
import java.time.Duration;
import java.util.Objects;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkException;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;

/**
 * Starts and stops the Spark context of a command, and turns Spark's failures into the command's errors. {@link #open}
 * runs on another thread than the other methods, so the fields that it sets are volatile.
 */
final class DriverConnection implements SparkConnection {
    /**
     * How long a standalone master may take to answer. Other cluster managers get no limit, because they keep jobs in a
     * queue and report their own failures.
     */
    private static final Duration MASTER_TIMEOUT = Duration.ofSeconds(40);

    /** The moment, on the clock of {@link System#nanoTime}, by which a master must have answered. */
    private record MasterDeadline(String master, long nanos) {}

    private final SparkSettings settings;
    private final Console console;
    private final boolean debug;
    private volatile @Nullable MasterDeadline deadline;
    private volatile @Nullable JavaSparkContext context;
    private volatile @Nullable ExecutorWatchdog watchdog;

    DriverConnection(SparkSettings settings, Console console, boolean debug) {
        this.settings = settings;
        this.console = console;
        this.debug = debug;
    }

    @Override
    public JavaSparkContext open() {
        SparkConf conf = settings.toConf();
        if (debug) {
            conf.setIfMissing("spark.log.level", "INFO");
        }
        String master = conf.get("spark.master");
        boolean standalone = StandaloneMasters.isStandalone(master);
        // With this setting the start also waits for executors, for as long as the user has chosen, so it gets no
        // limit.
        if (standalone && !conf.contains("spark.scheduler.minRegisteredResourcesRatio")) {
            deadline = new MasterDeadline(master, System.nanoTime() + MASTER_TIMEOUT.toNanos());
        }
        try {
            if (standalone) {
                StandaloneMasters.checkReachable(master);
            }
            var started = new JavaSparkContext(conf);
            context = started;
            watchdog = new ExecutorWatchdog(started, console);
            return started;
        } catch (Exception | Error e) {
            // Spark is written in Scala, so it throws checked exceptions that it does not declare.
            throw translateFailure(e, master);
        } finally {
            deadline = null;
        }
    }

    private static RuntimeException translateFailure(Throwable failure, String master) {
        String message = Objects.requireNonNullElse(failure.getMessage(), failure.toString());
        return switch (failure) {
            case UsageException e -> e;
            case UnavailableException e -> e;
            case IllegalArgumentException _ -> new UsageException("Spark refuses its settings: " + message);
            case SparkException _
            when master.startsWith("local") -> new UsageException("Spark refuses its settings: " + message);
            default ->
                message.contains("Could not parse Master URL")
                        ? StandaloneMasters.malformed(master)
                        : new UnavailableException("Spark could not start: " + message, failure);
        };
    }

    @Override
    public void checkHealth() {
        MasterDeadline pending = deadline;
        if (pending != null && System.nanoTime() - pending.nanos() > 0) {
            throw StandaloneMasters.unreachable(
                    pending.master(), "no master answered in " + MASTER_TIMEOUT.toSeconds() + " s");
        }
        if (watchdog != null) {
            watchdog.check();
        }
    }

    @Override
    public void close() {
        if (context != null) {
            context.stop();
        }
    }
}
