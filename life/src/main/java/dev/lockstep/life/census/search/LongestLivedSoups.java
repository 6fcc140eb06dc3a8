package dev.lockstep.life.census.search;

import dev.lockstep.life.SoupId;
import dev.lockstep.life.census.CensusContext;
import dev.lockstep.life.census.SoupGenerator;
import dev.lockstep.life.census.SoupResults;
import dev.lockstep.life.census.SoupSymmetry;
import dev.lockstep.life.census.cpu.BoardSoupRunner;
import dev.lockstep.life.census.file.CensusData;
import dev.lockstep.runtime.host.Workers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Finds the longest-lived soups of a root.
 *
 * <p>A counter knows only an upper bound on a soup's lifespan, and the exact value costs several more runs. So
 * candidates are collected and measured later, highest bound first, until none of the rest can enter the list.
 */
final class LongestLivedSoups {
    private static final int MAX_PENDING = 4096;

    private final String root;
    private final SoupSymmetry symmetry;
    private final long minLifespan;
    private final CensusContext context;
    private final Workers workers;
    private final List<SoupResults.Candidate> pending = new ArrayList<>();
    private final Map<Integer, BoardSoupRunner> runners = new ConcurrentHashMap<>();
    private Map<SoupId, Long> longest = Map.of();

    LongestLivedSoups(String root, SoupSymmetry symmetry, long minLifespan, CensusContext context, Workers workers) {
        this.root = root;
        this.symmetry = symmetry;
        this.minLifespan = minLifespan;
        this.context = context;
        this.workers = workers;
    }

    /** The lifespan below which a soup cannot enter the list. */
    long threshold() {
        return Math.max(minLifespan, CensusData.lifespanThreshold(longest));
    }

    void add(List<SoupResults.Candidate> candidates) {
        long threshold = threshold();
        candidates.stream()
                .filter(candidate -> candidate.settledBy() >= threshold)
                .forEach(pending::add);
        if (pending.size() > MAX_PENDING) {
            measure();
        }
    }

    Map<SoupId, Long> longest() {
        measure();
        return longest;
    }

    private void measure() {
        pending.sort(Comparator.comparingLong(SoupResults.Candidate::settledBy).reversed());

        int chunk = Math.min(workers.threads(), CensusData.LIFESPANS);
        for (int from = 0; from < pending.size() && pending.get(from).settledBy() >= threshold(); from += chunk) {
            List<SoupResults.Candidate> some = pending.subList(from, Math.min(from + chunk, pending.size()));
            var measured = new ConcurrentHashMap<>(longest);
            workers.forEach(some.size(), (worker, i) -> {
                long soup = some.get(i).soup();
                BoardSoupRunner runner = runners.computeIfAbsent(worker, _ -> new BoardSoupRunner(context));
                measured.put(new SoupId(root, soup), runner.lifespan(new SoupGenerator(root, symmetry), soup));
            });
            longest = CensusData.longest(measured);
        }
        pending.clear();
    }
}
