package dev.lockstep.submit;

import dev.lockstep.cli.console.Console;
import java.time.Duration;
import org.apache.spark.api.java.JavaSparkContext;

/** Notices when a job has no executors, in which case Spark would wait for ever without saying so. */
final class ExecutorWatchdog {
    private static final Duration WARNING_DELAY = Duration.ofSeconds(30);
    private static final Duration CHECK_INTERVAL = Duration.ofSeconds(2);

    private final JavaSparkContext spark;
    private final Console console;
    private long lastCheck = System.nanoTime();
    private long waitingSince = lastCheck;
    private boolean warned;

    ExecutorWatchdog(JavaSparkContext spark, Console console) {
        this.spark = spark;
        this.console = console;
    }

    /** Warns once for each long period without executors, and throws if the standalone master has gone too. */
    void check() {
        long now = System.nanoTime();
        if (spark.isLocal() || now - lastCheck < CHECK_INTERVAL.toNanos()) {
            return;
        }
        lastCheck = now;
        // Spark lists the driver among the executors.
        if (spark.statusTracker().getExecutorInfos().length > 1) {
            waitingSince = now;
            warned = false;
        } else if (now - waitingSince > WARNING_DELAY.toNanos()) {
            waitingSince = now;
            if (StandaloneMasters.isStandalone(spark.master())) {
                StandaloneMasters.checkReachable(spark.master());
            }
            if (!warned) {
                console.warn("waiting for executors: see that the workers are up, and have the cores, memory and GPUs"
                        + " that the settings ask for");
            }
            warned = true;
        }
    }
}
