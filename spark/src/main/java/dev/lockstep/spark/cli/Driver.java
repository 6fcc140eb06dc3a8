package dev.lockstep.spark.cli;

import dev.lockstep.cli.console.Console;
import dev.lockstep.cli.console.UsageException;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.spark.wave.Connection;
import dev.lockstep.spark.wave.Errand;
import java.time.Duration;
import java.util.Objects;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkException;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;

/** Starts and stops the Spark context of a command line. */
final class Driver implements Connection {
    /** For a standalone master to answer. Other managers keep jobs in a queue, and report their own failures. */
    private static final Duration PATIENCE = Duration.ofSeconds(40);

    private final Request request;
    private final Console console;
    private final boolean debug;
    private @Nullable JavaSparkContext context;
    private @Nullable Vigil vigil;

    Driver(Request request, Console console, boolean debug) {
        this.request = request;
        this.console = console;
        this.debug = debug;
    }

    @Override
    public JavaSparkContext open(Monitor monitor) {
        SparkConf conf = request.toConf();
        if (debug) {
            conf.setIfMissing("spark.log.level", "INFO");
        }
        String master = conf.get("spark.master");
        boolean standalone = Masters.areStandalone(master);
        var start = new Errand<>(() -> {
            if (standalone) {
                Masters.knock(master);
            }
            return new JavaSparkContext(conf);
        });
        // With this setting the start also waits for executors, for as long as the user has said.
        boolean timed = standalone && !conf.contains("spark.scheduler.minRegisteredResourcesRatio");
        JavaSparkContext started =
                start.await(timed ? impatient(monitor, master) : monitor, failure -> explain(failure, master));
        context = started;
        vigil = new Vigil(started, console);
        return started;
    }

    private static Monitor impatient(Monitor monitor, String master) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        return new Monitor() {
            @Override
            public boolean cancelled() {
                if (System.nanoTime() - deadline > 0) {
                    throw Masters.unreachable(master, "no master answered in " + PATIENCE.toSeconds() + " s");
                }
                return monitor.cancelled();
            }
        };
    }

    private static RuntimeException explain(Throwable failure, String master) {
        String message = Objects.requireNonNullElse(failure.getMessage(), failure.toString());
        return switch (failure) {
            case UsageException e -> e;
            case UnavailableException e -> e;
            case IllegalArgumentException _ -> new UsageException("Spark refuses its settings: " + message);
            case SparkException _
            when master.startsWith("local") -> new UsageException("Spark refuses its settings: " + message);
            default ->
                message.contains("Could not parse Master URL")
                        ? Masters.malformed(master)
                        : new UnavailableException("Spark could not start: " + message, failure);
        };
    }

    @Override
    public void check() {
        if (vigil != null) {
            vigil.look();
        }
    }

    @Override
    public void close() {
        if (context != null) {
            context.stop();
        }
    }
}
