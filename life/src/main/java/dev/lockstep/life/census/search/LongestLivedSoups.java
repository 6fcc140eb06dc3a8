package dev.lockstep.life.census.search;

import dev.lockstep.life.SoupId;
import dev.lockstep.life.analysis.CellSet;
import dev.lockstep.life.census.CensusContext;
import dev.lockstep.life.census.SoupResults;
import dev.lockstep.life.census.cpu.SoupRunner;
import dev.lockstep.life.census.file.CensusData;
import dev.lockstep.runtime.host.Workers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongFunction;

/**
 * Finds the longest-lived soups of a root. One thread uses it at a time.
 *
 * <p>A counter knows only an upper bound on a soup's lifespan, and the exact value costs several more runs. So
 * candidates are collected and measured later, highest bound first, until none of the rest can enter the list. That happens in
 * the background, so that a GPU does not wait for it.
 */
final class LongestLivedSoups {
    private static final int MAX_PENDING = 4096;

    /** Until there is a threshold, every soup is a candidate, so the first are measured sooner. */
    private static final int FIRST_PENDING = 256;

    private final String root;
    private final long minLifespan;
    private final LongFunction<CellSet> soups;
    private final CensusContext context;
    private final Workers workers;
    private final Map<Integer, SoupRunner> runners = new ConcurrentHashMap<>();
    private List<SoupResults.Candidate> pending = new ArrayList<>();
    private CompletableFuture<?> measuring = CompletableFuture.completedFuture(List.of());
    private volatile Map<SoupId, Long> longest = Map.of();

    /** Makes an empty list. Any thread must be able to get the cells of a candidate from {@code soups}. */
    LongestLivedSoups(
            String root, long minLifespan, LongFunction<CellSet> soups, CensusContext context, Workers workers) {
        this.root = root;
        this.minLifespan = minLifespan;
        this.soups = soups;
        this.context = context;
        this.workers = workers;
    }

    /** The lifespan below which a soup cannot enter the list. */
    long threshold() {
        return Math.max(minLifespan, CensusData.lifespanThreshold(longest));
    }

    /** Adds candidates. In the second half of a count they are measured at once, so that few are left when it ends. */
    void add(List<SoupResults.Candidate> candidates, boolean secondHalf) {
        pending.addAll(candidates);
        if (pending.size() > (threshold() == 0 ? FIRST_PENDING : secondHalf ? 0 : MAX_PENDING) && measuring.isDone()) {
            List<SoupResults.Candidate> taken = takePending();
            measuring = CompletableFuture.runAsync(() -> measure(taken), Workers::inBackground);
        }
    }

    /** Waits for the measurement that is under way, and returns the candidates that have come since. */
    private List<SoupResults.Candidate> takePending() {
        measuring.join();
        List<SoupResults.Candidate> taken = pending;
        pending = new ArrayList<>();
        return taken;
    }

    Map<SoupId, Long> longest() {
        measure(takePending());
        return longest;
    }

    private void measure(List<SoupResults.Candidate> candidates) {
        long threshold = threshold();
        candidates.removeIf(candidate -> candidate.settledBy() < threshold);
        candidates.sort(
                Comparator.comparingLong(SoupResults.Candidate::settledBy).reversed());
        int chunk = workers.threads();
        for (int from = 0; from < candidates.size() && candidates.get(from).settledBy() >= threshold(); from += chunk) {
            List<SoupResults.Candidate> some = candidates.subList(from, Math.min(from + chunk, candidates.size()));
            var measured = new ConcurrentHashMap<>(longest);
            workers.forEach(some.size(), (worker, i) -> {
                long soup = some.get(i).soup();
                SoupRunner runner = runners.computeIfAbsent(worker, _ -> new SoupRunner(context, false));
                measured.put(new SoupId(root, soup), runner.lifespan(soups.apply(soup)));
            });
            longest = CensusData.longest(measured);
        }
    }
}
