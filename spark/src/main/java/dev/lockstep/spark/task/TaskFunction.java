package dev.lockstep.spark.task;

import java.io.Serializable;

/**
 * The code and the settings that all tasks of one Spark job share: how to compute a result from an input, and how to
 * merge two results.
 *
 * @param <I> the input of one task
 * @param <R> the result of one task, or the merged results of several
 */
public interface TaskFunction<I extends Serializable, R extends Serializable> extends Serializable {
    /**
     * Runs one task. The result depends only on the input, so Spark may retry the task or run it twice.
     *
     * @throws java.util.concurrent.CancellationException if Spark kills the task, because a partial result must never
     *     count as a whole one
     */
    TaskOutcome.Success<R> run(I input, TaskResources resources);

    /** Merges two results. This must be commutative and associative, because Spark merges in any order. */
    R merge(R one, R other);
}
