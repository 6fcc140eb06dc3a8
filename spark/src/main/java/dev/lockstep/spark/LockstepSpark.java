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
 * Creates a {@link SoupSearch} or a {@link Pricer} whose work runs on the executors of a Spark context. The results equal
 * those of one machine bit for bit. The executors need Java 25 and Lockstep's classes. The context may use any serializer,
 * and Lockstep never stops it.
 *
 * <p>The device in the options applies to each task. With {@code AUTO}, a task uses the GPU that Spark assigns to it, or
 * else the CPU. A task runs on {@code spark.task.cpus} threads; the number of threads in the options applies only to the
 * driver. If Spark gives up on a job, the call throws {@link dev.lockstep.runtime.UnavailableException}. So it does if an
 * executor lacks a device or memory, and the exception then has the remedies that the executor found.
 *
 * {@snippet :
 * try (SoupSearch search = LockstepSpark.soupSearch(context, Rule.LIFE, "C1", SoupSearchOptions.DEFAULT)) {
 *     search.count(new SoupRange("k_demo", 0, 1_000_000_000)).write(Path.of("demo.census"));
 * }
 * }
 */
public final class LockstepSpark {
    private LockstepSpark() {}

    /** Creates a search as {@link SoupSearch#of} does. The rule and the symmetry are checked here, on the driver. */
    public static SoupSearch soupSearch(
            JavaSparkContext context, Rule rule, String symmetry, SoupSearchOptions options) {
        return soupSearch(() -> context, rule, symmetry, options);
    }

    /** Creates a search that opens the connection when it first has soups to count, and closes it when it is closed. */
    public static SoupSearch soupSearch(
            SparkConnection connection, Rule rule, String symmetry, SoupSearchOptions options) {
        return SoupSearch.of(new SparkCensusBackend(connection, rule, symmetry, options));
    }

    /** Creates a pricer as {@link Pricer#of} does. */
    public static Pricer pricer(JavaSparkContext context, PricerOptions options) {
        return pricer(() -> context, options);
    }

    /** Creates a pricer that opens the connection when it first has a task to run, and closes it when it is closed. */
    public static Pricer pricer(SparkConnection connection, PricerOptions options) {
        return Pricer.of(options, new SparkPricingBackend(connection, options));
    }
}
