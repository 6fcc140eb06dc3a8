package dev.lockstep.life.census;

import dev.lockstep.life.census.soup.SoupBatch;
import dev.lockstep.runtime.Monitor;
import java.util.concurrent.CompletableFuture;

/**
 * Counts batches of soups in the background, on the CPU or a GPU. One thread starts the batches, in ascending order.
 */
public interface SoupCounter extends AutoCloseable {
    /** Begins a new series of batches, which need not follow the last one. */
    default void restart() {}

    /** The number of soups that the next batch should have, given how many remain. */
    int batchSize(long remaining);

    /** How many batches should be under way at once. */
    int depth();

    /** Starts a batch, perhaps after waiting for room. If the monitor cancels, it ends in a {@link CancellationException}. */
    CompletableFuture<SoupResults> start(SoupBatch batch, Request request);

    /**
     * The settings for counting one batch.
     *
     * @param minLifespan soups that settle sooner are not candidates for the longest-lived
     */
    record Request(long minLifespan, Monitor monitor) {}

    @Override
    void close();
}
