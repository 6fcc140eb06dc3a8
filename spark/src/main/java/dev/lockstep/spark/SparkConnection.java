package dev.lockstep.spark;

import org.apache.spark.api.java.JavaSparkContext;

/**
 * The service interface for a program that starts its Spark context only when there is a task to run, so that bad input
 * is refused without waiting for a cluster. A program that already has a context passes that to {@link LockstepSpark}
 * instead. One connection serves one search or pricer.
 */
public interface SparkConnection {
    /**
     * Returns the context, and starts it if need be. This is called before the first job, on a background thread, so that
     * the job can be cancelled while Spark starts. The search or pricer throws any unchecked exception that this throws.
     */
    JavaSparkContext open();

    /**
     * Is called about 20 times a second, on the caller's thread, while that waits for {@link #open} or for a job. It may
     * throw to end the wait, for example when the cluster has gone.
     */
    default void checkHealth() {}

    /** Is called when the search or pricer is closed, even if the connection was never opened. */
    default void close() {}
}
