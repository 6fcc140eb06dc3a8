package dev.lockstep.spark.task;

import java.io.Serializable;

/** What the tasks of a wave have in common. */
public interface Work extends Serializable {
    /**
     * Does one task. Its result depends on the piece alone, so it may be retried or run twice.
     *
     * @throws java.util.concurrent.CancellationException if the slot's monitor cancels: a part must never count as the whole
     */
    Report run(byte[] piece, Slot slot);

    /** Joins two results. Neither their order nor their grouping matters. */
    byte[] merge(byte[] one, byte[] other);
}
