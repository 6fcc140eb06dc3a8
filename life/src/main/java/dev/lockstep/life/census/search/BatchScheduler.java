package dev.lockstep.life.census.search;

import dev.lockstep.life.SoupRange;
import dev.lockstep.life.census.SoupCounter;
import dev.lockstep.life.census.SoupResults;
import dev.lockstep.life.census.file.CensusData;
import dev.lockstep.life.census.soup.SoupBatch;
import dev.lockstep.life.census.soup.SoupSource;
import dev.lockstep.runtime.Monitor;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;

/**
 * Counts one range of soups. It cuts the range into batches, keeps a {@link SoupCounter} busy with them, and gives their
 * results to a {@link RunningCensus} in order.
 */
final class BatchScheduler implements Monitor {
    private static final long FIRST_PAUSE_NANOS = 1_000_000_000L;
    private static final long MAX_PAUSE_NANOS = 8 * FIRST_PAUSE_NANOS;

    private record Pending(SoupBatch batch, CompletableFuture<SoupResults> results) {}

    private final SoupRange range;
    private final SoupSource source;
    private final RunningCensus census;
    private final Monitor monitor;
    private final Deque<Pending> pending = new ArrayDeque<>();
    private long started;
    private volatile boolean finished;

    BatchScheduler(SoupRange range, SoupSource source, RunningCensus census, Monitor monitor) {
        this.range = range;
        this.source = source;
        this.census = census;
        this.monitor = monitor;
    }

    /** Tells the batches that are under way to stop. */
    @Override
    public boolean cancelled() {
        return finished || monitor.cancelled();
    }

    /**
     * Counts the range. If the counter fails, this can be called again with another, which goes on after the last batch
     * that was added.
     */
    CensusData run(SoupCounter counter, Optional<Consumer<CensusData>> checkpoints) {
        pending.clear();
        started = census.soups();
        finished = false;
        counter.restart();
        long pause = FIRST_PAUSE_NANOS;
        long saved = System.nanoTime();
        try {
            while ((hasMoreToStart() || !pending.isEmpty()) && !monitor.cancelled()) {
                startBatches(counter);
                if (!pending.isEmpty() && !collect()) {
                    break;
                }
                monitor.progress((double) census.soups() / (double) range.count());
                if (checkpoints.isPresent() && census.soups() < range.count() && System.nanoTime() - saved >= pause) {
                    checkpoints.get().accept(census.data());
                    saved = System.nanoTime();
                    pause = Math.min(2 * pause, MAX_PAUSE_NANOS);
                }
            }
        } finally {
            finished = true;
            pending.forEach(batch -> batch.results.handle((_, _) -> batch).join());
        }
        return census.data();
    }

    private boolean hasMoreToStart() {
        return started < range.count() && !source.hasEnded();
    }

    private void startBatches(SoupCounter counter) {
        while (hasMoreToStart() && pending.size() < counter.depth()) {
            long remaining = range.count() - started;
            SoupBatch batch =
                    source.take(range.first() + started, (int) Math.min(remaining, counter.batchSize(remaining)));
            if (batch.size() == 0) {
                return;
            }
            pending.add(new Pending(
                    batch, counter.start(batch, new SoupCounter.Request(census.lifespanThreshold(), this))));
            started += batch.size();
            if (pending.getFirst().results.isDone() || cancelled()) {
                return;
            }
        }
    }

    /** Waits for the oldest batch, and adds it. Returns false if it was cancelled. */
    private boolean collect() {
        Pending oldest = pending.remove();
        try {
            census.add(oldest.batch, oldest.results.join());
        } catch (CompletionException e) {
            if (e.getCause() instanceof CancellationException) {
                return false;
            }
            throw switch (e.getCause()) {
                case RuntimeException cause -> cause;
                case Error cause -> throw cause;
                case null, default -> e;
            };
        }
        return true;
    }
}
