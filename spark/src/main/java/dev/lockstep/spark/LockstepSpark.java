package dev.lockstep.spark;

import dev.lockstep.life.Rule;
import dev.lockstep.life.SoupSearch;
import dev.lockstep.life.SoupSearchOptions;
import dev.lockstep.pricing.Pricer;
import dev.lockstep.pricing.PricerOptions;
import dev.lockstep.spark.census.SparkCensusBackend;
import dev.lockstep.spark.pricing.SparkPricingBackend;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * Makes the usual {@link SoupSearch} and {@link Pricer}, but with their work done by a Spark context's executors. Results
 * equal one machine's bit for bit. The executors need Java 25 and Lockstep's classes, and the context is never stopped.
 *
 * <p>The options' device is each task's. With {@code AUTO} a task uses the GPU that Spark assigns it, or else the CPU. A task
 * has {@code spark.task.cpus} threads, and the options' threads are the driver's. A job that Spark gives up throws {@link
 * dev.lockstep.runtime.UnavailableException}.
 *
 * {@snippet :
 * try (SoupSearch search = LockstepSpark.soupSearch(context, Rule.LIFE, "C1", SoupSearchOptions.DEFAULT)) {
 *     search.count(new SoupRange("k_demo", 0, 1_000_000_000)).write(Path.of("demo.census"));
 * }
 * }
 */
public final class LockstepSpark {
    private LockstepSpark() {}

    /** As {@link SoupSearch#of}. The rule and the symmetry are checked here, on the driver. */
    public static SoupSearch soupSearch(
            JavaSparkContext context, Rule rule, String symmetry, SoupSearchOptions options) {
        return SparkCensusBackend.search(_ -> context, rule, symmetry, options);
    }

    /** As {@link Pricer#of}. */
    public static Pricer pricer(JavaSparkContext context, PricerOptions options) {
        return SparkPricingBackend.pricer(_ -> context, options);
    }
}
