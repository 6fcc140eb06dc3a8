package dev.lockstep.life.census;

import dev.lockstep.runtime.Monitor;
import java.util.concurrent.CompletableFuture;

/** An engine that counts batches of soups in the background. One thread starts them, in ascending order. */
public interface SoupCounter extends AutoCloseable {
    /** Begins a new series of batches, which need not follow the last one. */
    default void restart() {}

    /** How many soups the next batch should have, of so many that remain. */
    int batchSize(long remaining);

    /** How many batches should be under way at once. */
    int depth();

    /** Starts a batch, perhaps after waiting for room. If the monitor cancels, it ends in a {@link CancellationException}. */
    CompletableFuture<SoupResults> start(BatchRange batch, Order order);

    /**
     * What is asked of a batch.
     *
     * @param leastLifespan soups that settle sooner are not noted as long-lived
     */
    record Order(long leastLifespan, Monitor monitor) {}

    @Override
    void close();
}
