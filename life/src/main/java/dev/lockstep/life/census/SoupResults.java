package dev.lockstep.life.census;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.ObjLongConsumer;

/**
 * Accumulates the results of soups of one root: object counts, sample soups, unresolved soups, and candidates for the
 * longest-lived. Soups may be added in any order. One thread uses it at a time.
 */
public final class SoupResults {
    /** The number of sample soups that are kept for each object. They are the ones with the lowest numbers. */
    public static final int SAMPLES = 10;

    /** A soup that had settled by some generation, and may be among the longest-lived. */
    public record Candidate(long soup, long settledBy) {}

    /** The count of one object, and its samples in ascending order. */
    private static final class Entry {
        final long[] samples = new long[SAMPLES];
        int sampled;
        long count;

        /** Returns whether the soup has become a sample. */
        boolean sample(long soup) {
            if (sampled == SAMPLES && soup >= samples[SAMPLES - 1]) {
                return false;
            }
            int place = ~Arrays.binarySearch(samples, 0, sampled, soup);
            if (place >= 0) {
                sampled = Math.min(sampled + 1, SAMPLES);
                System.arraycopy(samples, place, samples, place + 1, sampled - place - 1);
                samples[place] = soup;
            }
            return place >= 0;
        }
    }

    private final Map<String, Entry> entries = new HashMap<>();
    private final TreeSet<Long> unresolved = new TreeSet<>();
    private final List<Candidate> candidates = new ArrayList<>();

    public void addUnresolved(long soup) {
        unresolved.add(soup);
    }

    public void addObject(String apgcode, long soup) {
        Entry entry = entry(apgcode);
        entry.count++;
        entry.sample(soup);
    }

    /** Counts objects without noting a sample. That is right only if earlier soups have supplied all their samples. */
    public void addCommon(String apgcode, long count) {
        entry(apgcode).count += count;
    }

    public void addCandidate(long soup, long settledBy, long minLifespan) {
        if (settledBy >= minLifespan) {
            candidates.add(new Candidate(soup, settledBy));
        }
    }

    private Entry entry(String apgcode) {
        return entries.computeIfAbsent(apgcode, _ -> new Entry());
    }

    /** Adds the results of other soups, and returns this object. */
    public SoupResults addAll(SoupResults other) {
        return addAll(other, (_, _) -> {});
    }

    /** As {@link #addAll(SoupResults)}, and passes on each object and soup that becomes a sample. */
    public SoupResults addAll(SoupResults other, ObjLongConsumer<String> newSamples) {
        other.entries.forEach((apgcode, theirs) -> {
            Entry own = entry(apgcode);
            own.count += theirs.count;
            for (int i = 0; i < theirs.sampled; i++) {
                if (own.sample(theirs.samples[i])) {
                    newSamples.accept(apgcode, theirs.samples[i]);
                }
            }
        });
        unresolved.addAll(other.unresolved);
        candidates.addAll(other.candidates);
        return this;
    }

    public long count(String apgcode) {
        return entry(apgcode).count;
    }

    public Map<String, Long> counts() {
        var counts = new HashMap<String, Long>();
        entries.forEach((apgcode, entry) -> counts.put(apgcode, entry.count));
        return counts;
    }

    public List<Long> samples(String apgcode) {
        Entry entry = entries.get(apgcode);
        return entry == null
                ? List.of()
                : Arrays.stream(entry.samples, 0, entry.sampled).boxed().toList();
    }

    public boolean hasAllSamples(String apgcode) {
        return entry(apgcode).sampled == SAMPLES;
    }

    public List<Long> unresolved() {
        return List.copyOf(unresolved);
    }

    /** Returns the candidates for the longest-lived soups, and forgets them. */
    public List<Candidate> takeCandidates() {
        List<Candidate> taken = List.copyOf(candidates);
        candidates.clear();
        return taken;
    }
}
