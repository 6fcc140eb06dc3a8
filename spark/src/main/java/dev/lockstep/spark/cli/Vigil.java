package dev.lockstep.spark.cli;

import dev.lockstep.cli.console.Console;
import java.time.Duration;
import org.apache.spark.api.java.JavaSparkContext;

/** Watches for a job with no executors, on which Spark would wait for ever. */
final class Vigil {
    private static final Duration SILENT_WAIT = Duration.ofSeconds(30);
    private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(2);

    private final JavaSparkContext spark;
    private final Console console;
    private long lastLook = System.nanoTime();
    private long quietSince = lastLook;
    private boolean warned;

    Vigil(JavaSparkContext spark, Console console) {
        this.spark = spark;
        this.console = console;
    }

    /** Warns once for each long wait, and throws if a standalone master has gone too. */
    void look() {
        long now = System.nanoTime();
        if (spark.isLocal() || now - lastLook < BETWEEN_LOOKS.toNanos()) {
            return;
        }
        lastLook = now;
        // The driver is listed among the executors.
        if (spark.statusTracker().getExecutorInfos().length > 1) {
            quietSince = now;
            warned = false;
        } else if (now - quietSince > SILENT_WAIT.toNanos()) {
            quietSince = now;
            if (Masters.areStandalone(spark.master())) {
                Masters.knock(spark.master());
            }
            if (!warned) {
                console.warn("waiting for executors: see that the workers are up, and have the cores, memory and GPUs"
                        + " that the settings ask for");
            }
            warned = true;
        }
    }
}
