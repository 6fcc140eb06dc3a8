package dev.lockstep.life.census.search;

import dev.lockstep.life.SoupId;
import dev.lockstep.life.SoupRange;
import dev.lockstep.life.census.SoupBatch;
import dev.lockstep.life.census.SoupCounter;
import dev.lockstep.life.census.SoupResults;
import dev.lockstep.life.census.SoupSymmetry;
import dev.lockstep.life.census.file.CensusData;
import dev.lockstep.life.census.file.SoupRanges;
import dev.lockstep.life.rule.RuleSpec;
import dev.lockstep.runtime.Monitor;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;

/**
 * Counts one range of soups. It cuts the range into batches, keeps a {@link SoupCounter} busy with them, and adds up
 * their results in order. So at any time it has a complete census of the first soups, which can be saved as a
 * checkpoint.
 */
final class BatchScheduler implements Monitor {
    private static final long FIRST_PAUSE_NANOS = 1_000_000_000L;
    private static final long MAX_PAUSE_NANOS = 8 * FIRST_PAUSE_NANOS;

    private record Pending(SoupBatch batch, CompletableFuture<SoupResults> results) {}

    private final RuleSpec rule;
    private final SoupSymmetry symmetry;
    private final SoupRange range;
    private final LongestLivedSoups longestLived;
    private final Monitor monitor;
    private final SoupResults results = new SoupResults();
    private final Deque<Pending> pending = new ArrayDeque<>();
    private long started;
    private long done;
    private volatile boolean finished;

    BatchScheduler(
            RuleSpec rule, SoupSymmetry symmetry, SoupRange range, LongestLivedSoups longestLived, Monitor monitor) {
        this.rule = rule;
        this.symmetry = symmetry;
        this.range = range;
        this.longestLived = longestLived;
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
        started = done;
        finished = false;
        counter.restart();
        long pause = FIRST_PAUSE_NANOS;
        long saved = System.nanoTime();
        try {
            while (done < range.count() && !monitor.cancelled()) {
                startBatches(counter);
                if (!collect()) {
                    break;
                }
                monitor.progress((double) done / (double) range.count());
                if (checkpoints.isPresent() && done < range.count() && System.nanoTime() - saved >= pause) {
                    checkpoints.get().accept(data());
                    saved = System.nanoTime();
                    pause = Math.min(2 * pause, MAX_PAUSE_NANOS);
                }
            }
        } finally {
            finished = true;
            pending.forEach(batch -> batch.results.handle((_, _) -> batch).join());
        }
        return data();
    }

    private void startBatches(SoupCounter counter) {
        while (started < range.count() && pending.size() < counter.depth()) {
            long remaining = range.count() - started;
            var batch = new SoupBatch(range.root(), symmetry, range.first() + started, (int)
                    Math.min(remaining, counter.batchSize(remaining)));
            pending.add(
                    new Pending(batch, counter.start(batch, new SoupCounter.Request(longestLived.threshold(), this))));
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
            results.addAll(oldest.results.join());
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
        longestLived.add(results.takeCandidates());
        done += oldest.batch.size();
        return true;
    }

    private CensusData data() {
        Map<String, Long> counts = results.counts();
        var samples = new HashMap<String, List<SoupId>>();
        counts.keySet().forEach(apgcode -> samples.put(apgcode, ids(results.samples(apgcode))));
        SoupRanges soups = SoupRanges.of(List.of(new SoupRange(range.root(), range.first(), done)));
        return new CensusData(
                rule, symmetry, soups, counts, samples, ids(results.unresolved()), longestLived.longest());
    }

    private List<SoupId> ids(List<Long> numbers) {
        return numbers.stream().map(number -> new SoupId(range.root(), number)).toList();
    }
}
