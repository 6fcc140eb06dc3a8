package dev.lockstep.life.census;

import dev.lockstep.life.SoupId;
import dev.lockstep.life.census.cpu.SoupBatch;
import dev.lockstep.life.census.file.CensusData;
import dev.lockstep.runtime.host.Workers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Finds the longest-lived soups of a root. An engine knows only a generation by which a soup had settled, and its exact
 * lifespan costs several more runs. So soups are measured late, the likeliest first, until no other can make the list.
 */
public final class LongestLivedSoups {
    private static final int MOST_WAITING = 4096;

    private final String root;
    private final SoupSymmetry symmetry;
    private final long least;
    private final CensusContext culture;
    private final Workers workers;
    private final List<SoupResults.Candidate> waiting = new ArrayList<>();
    private final Map<Integer, SoupBatch> racks = new ConcurrentHashMap<>();
    private Map<SoupId, Long> longest = Map.of();

    public LongestLivedSoups(String root, SoupSymmetry symmetry, long least, CensusContext culture, Workers workers) {
        this.root = root;
        this.symmetry = symmetry;
        this.least = least;
        this.culture = culture;
        this.workers = workers;
    }

    /** No soup with a shorter life can make the list. */
    public long threshold() {
        return Math.max(least, CensusData.leastOf(longest));
    }

    public void add(List<SoupResults.Candidate> candidates) {
        long threshold = threshold();
        candidates.stream()
                .filter(candidate -> candidate.settledBy() >= threshold)
                .forEach(waiting::add);
        if (waiting.size() > MOST_WAITING) {
            measure();
        }
    }

    public Map<SoupId, Long> longest() {
        measure();
        return longest;
    }

    private void measure() {
        waiting.sort(Comparator.comparingLong(SoupResults.Candidate::settledBy).reversed());

        int lot = Math.min(workers.threads(), CensusData.LIFESPANS);
        for (int from = 0; from < waiting.size() && waiting.get(from).settledBy() >= threshold(); from += lot) {
            List<SoupResults.Candidate> some = waiting.subList(from, Math.min(from + lot, waiting.size()));
            var measured = new ConcurrentHashMap<>(longest);
            workers.forEach(some.size(), (worker, i) -> {
                long soup = some.get(i).soup();
                SoupBatch rack = racks.computeIfAbsent(worker, _ -> new SoupBatch(culture));
                measured.put(new SoupId(root, soup), rack.lifespan(new SoupGenerator(root, symmetry), soup));
            });
            longest = CensusData.longest(measured);
        }
        waiting.clear();
    }
}
