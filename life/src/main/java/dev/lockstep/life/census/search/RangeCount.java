package dev.lockstep.life.census.search;

import dev.lockstep.life.SoupId;
import dev.lockstep.life.SoupRange;
import dev.lockstep.life.census.BatchRange;
import dev.lockstep.life.census.LongestLivedSoups;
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

/** The counting of one range of soups: it keeps a counter busy, and adds up the finds in order. */
final class RangeCount implements Monitor {
    private static final long FIRST_PAUSE_NANOS = 1_000_000_000L;
    private static final long LONGEST_PAUSE_NANOS = 8 * FIRST_PAUSE_NANOS;

    private record Pending(BatchRange batch, CompletableFuture<SoupResults> finds) {}

    private final RuleSpec rule;
    private final SoupSymmetry symmetry;
    private final SoupRange range;
    private final LongestLivedSoups longevity;
    private final Monitor monitor;
    private final SoupResults finds = new SoupResults();
    private final Deque<Pending> pending = new ArrayDeque<>();
    private long started;
    private long done;
    private volatile boolean over;

    RangeCount(RuleSpec rule, SoupSymmetry symmetry, SoupRange range, LongestLivedSoups longevity, Monitor monitor) {
        this.rule = rule;
        this.symmetry = symmetry;
        this.range = range;
        this.longevity = longevity;
        this.monitor = monitor;
    }

    /** Tells the batches that are under way to stop. */
    @Override
    public boolean cancelled() {
        return over || monitor.cancelled();
    }

    /** If the counter fails, this can be called with another, which goes on after the last batch that was added. */
    CensusData run(SoupCounter counter, Optional<Consumer<CensusData>> checkpoints) {
        pending.clear();
        started = done;
        over = false;
        counter.restart();
        long pause = FIRST_PAUSE_NANOS;
        long saved = System.nanoTime();
        try {
            while (done < range.count() && !monitor.cancelled()) {
                feed(counter);
                if (!collect()) {
                    break;
                }
                monitor.progress((double) done / (double) range.count());
                if (checkpoints.isPresent() && done < range.count() && System.nanoTime() - saved >= pause) {
                    checkpoints.get().accept(ledger());
                    saved = System.nanoTime();
                    pause = Math.min(2 * pause, LONGEST_PAUSE_NANOS);
                }
            }
        } finally {
            over = true;
            pending.forEach(batch -> batch.finds.handle((_, _) -> batch).join());
        }
        return ledger();
    }

    private void feed(SoupCounter counter) {
        while (started < range.count() && pending.size() < counter.depth()) {
            long remaining = range.count() - started;
            var batch = new BatchRange(range.root(), symmetry, range.first() + started, (int)
                    Math.min(remaining, counter.batchSize(remaining)));
            pending.add(new Pending(batch, counter.start(batch, new SoupCounter.Order(longevity.threshold(), this))));
            started += batch.size();
            if (pending.getFirst().finds.isDone() || cancelled()) {
                return;
            }
        }
    }

    /** Waits for the oldest batch, and adds it. Returns false if it was cancelled. */
    private boolean collect() {
        Pending oldest = pending.remove();
        try {
            finds.addAll(oldest.finds.join());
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
        longevity.add(finds.takeCandidates());
        done += oldest.batch.size();
        return true;
    }

    private CensusData ledger() {
        Map<String, Long> counts = finds.counts();
        var samples = new HashMap<String, List<SoupId>>();
        counts.keySet().forEach(apgcode -> samples.put(apgcode, ids(finds.samples(apgcode))));
        SoupRanges soups = SoupRanges.of(List.of(new SoupRange(range.root(), range.first(), done)));
        return new CensusData(rule, symmetry, soups, counts, samples, ids(finds.unresolved()), longevity.longest());
    }

    private List<SoupId> ids(List<Long> numbers) {
        return numbers.stream().map(number -> new SoupId(range.root(), number)).toList();
    }
}
