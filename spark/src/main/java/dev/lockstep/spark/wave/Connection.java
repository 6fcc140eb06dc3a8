package dev.lockstep.spark.wave;

import dev.lockstep.runtime.Monitor;
import org.apache.spark.api.java.JavaSparkContext;

/** A way to a Spark context, which is not asked for until there is a task to run. */
public interface Connection {
    /** The context. It is asked for once. */
    JavaSparkContext open(Monitor monitor);

    /** Is called often while a wave runs, and throws if waiting is of no use. */
    default void check() {}

    /** Hears that the job is over. */
    default void close() {}
}
