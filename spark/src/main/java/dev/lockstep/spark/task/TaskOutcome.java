package dev.lockstep.spark.task;

import dev.lockstep.runtime.MismatchException;
import dev.lockstep.runtime.UnavailableException;
import java.io.Serializable;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;

/**
 * What one task sends to the driver, or the merged outcomes of several tasks. A failed verification or a missing device
 * travels as a value. If the task threw it, Spark would retry the task elsewhere and so hide the failure.
 *
 * @param <R> the result of a task that succeeds
 */
public sealed interface TaskOutcome<R extends Serializable> extends Serializable {
    /** Every task finished. */
    record Success<R extends Serializable>(R result, TaskStatistics statistics) implements TaskOutcome<R> {}

    /** A task lacked a device or memory. */
    record Unavailable<R extends Serializable>(UnavailableException failure) implements TaskOutcome<R> {}

    /** A task's verification found a difference. */
    record Mismatch<R extends Serializable>(String message) implements TaskOutcome<R> {}

    /** Runs a task, and catches the failures that Spark must not retry. */
    static <R extends Serializable> TaskOutcome<R> of(Supplier<Success<R>> task) {
        try {
            return task.get();
        } catch (MismatchException e) {
            return new Mismatch<>(String.valueOf(e.getMessage()));
        } catch (UnavailableException e) {
            return new Unavailable<>(e);
        } catch (OutOfMemoryError e) {
            // If this reached Spark, it would end the executor's process, which on local[N] is also the driver's.
            return new Unavailable<>(new UnavailableException(
                    "memory ran out", "raise spark.executor.memory, or on local[N] the driver's heap"));
        }
    }

    /** Merges two outcomes. A failure wins over a success, and a mismatch wins over any other failure. */
    default TaskOutcome<R> merge(TaskOutcome<R> other, BinaryOperator<R> mergeResults) {
        return switch (this) {
            case Success<R> mine
            when other instanceof Success<R> theirs ->
                new Success<>(
                        mergeResults.apply(mine.result(), theirs.result()),
                        mine.statistics().plus(theirs.statistics()));
            case Success<R> _ -> other;
            case Unavailable<R> _ -> other instanceof Mismatch ? other : this;
            case Mismatch<R> _ -> this;
        };
    }

    /** Returns this as a success, or throws a task's failure again on the driver, with all of its remedies. */
    default Success<R> orThrow() {
        return switch (this) {
            case Success<R> success -> success;
            case Unavailable<R>(UnavailableException failure) ->
                throw failure.restated("on an executor, " + failure.problem());
            case Mismatch<R>(String message) -> throw new MismatchException(message);
        };
    }
}
