package dev.lockstep.life.census.file;

import dev.lockstep.life.SoupId;
import dev.lockstep.life.analysis.ObjectOrder;
import dev.lockstep.life.census.SoupResults;
import dev.lockstep.life.census.soup.SoupSymmetry;
import dev.lockstep.life.rule.RuleSpec;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * The contents of a census. The public class {@code Census} wraps it, and documents each field. The constructor sorts
 * everything, and keeps only the first samples and the longest lifespans.
 *
 * @param givenSoups if the soups came from a stream, the runs of the RLE of each one that is listed
 */
public record CensusData(
        RuleSpec rule,
        SoupSymmetry symmetry,
        SoupRanges soupRanges,
        SoupRanges version1Ranges,
        Map<String, Long> counts,
        Map<String, List<SoupId>> samples,
        List<SoupId> unresolved,
        Map<SoupId, Long> lifespans,
        Map<SoupId, String> givenSoups) {
    /** How many of the longest-lived soups are kept. */
    public static final int LIFESPANS = 10;

    public CensusData {
        counts = ObjectOrder.commonestFirst(counts);
        var first = new HashMap<String, List<SoupId>>();
        samples.forEach((apgcode, soups) -> first.put(
                apgcode, soups.stream().sorted().limit(SoupResults.SAMPLES).toList()));
        samples = first;
        unresolved = unresolved.stream().sorted().toList();
        lifespans = longest(lifespans);
        givenSoups = new TreeMap<>(givenSoups);
        if (!givenSoups.isEmpty()) {
            givenSoups.keySet().retainAll(listed(samples, unresolved, lifespans));
        }
    }

    /** The soups that a census mentions by number. */
    public static Set<SoupId> listed(
            Map<String, List<SoupId>> samples, Collection<SoupId> unresolved, Map<SoupId, Long> lifespans) {
        var listed = new HashSet<>(unresolved);
        samples.values().forEach(listed::addAll);
        listed.addAll(lifespans.keySet());
        return listed;
    }

    /** A soup's seed. As in apgsearch, that of a soup from a stream ends in a hyphen and its RLE. */
    public static String seed(SoupId soup, Optional<String> runs) {
        return soup.seed() + runs.map(text -> "-" + text).orElse("");
    }

    public String seed(SoupId soup) {
        return seed(soup, Optional.ofNullable(givenSoups.get(soup)));
    }

    /**
     * The {@link #LIFESPANS} longest of some lifespans, longest first. Of equal ones, the earlier soup's comes first.
     */
    public static Map<SoupId, Long> longest(Map<SoupId, Long> lifespans) {
        var longest = new LinkedHashMap<SoupId, Long>();
        ObjectOrder.largestFirst(lifespans)
                .limit(LIFESPANS)
                .forEachOrdered(entry -> longest.put(entry.getKey(), entry.getValue()));
        return Collections.unmodifiableMap(longest);
    }

    /** The lifespan that a soup must reach to have a chance of entering this list of the longest. */
    public static long lifespanThreshold(Map<SoupId, Long> longest) {
        return longest.size() < LIFESPANS ? 0 : Collections.min(longest.values());
    }

    /** Merges two censuses. Throws if their rules or symmetries differ, or some soup is in both. */
    public CensusData plus(CensusData other) {
        if (!rule.name().equals(other.rule.name())) {
            throw new IllegalArgumentException("the rules differ: " + rule + " and " + other.rule);
        }
        if (!symmetry.equals(other.symmetry)) {
            throw new IllegalArgumentException("the symmetries differ: " + symmetry + " and " + other.symmetry);
        }
        SoupRanges soups = SoupRanges.of(joined(soupRanges.ranges(), other.soupRanges.ranges()));
        var sums = new HashMap<>(counts);
        other.counts.forEach((apgcode, count) -> sums.merge(apgcode, count, CensusData::sum));
        var allSamples = new HashMap<>(samples);
        other.samples.forEach((apgcode, found) -> allSamples.merge(apgcode, found, CensusData::joined));
        var allLifespans = new HashMap<>(lifespans);
        allLifespans.putAll(other.lifespans);
        var allGiven = new HashMap<>(givenSoups);
        allGiven.putAll(other.givenSoups);
        SoupRanges old = SoupRanges.of(joined(version1Ranges.ranges(), other.version1Ranges.ranges()));
        return new CensusData(
                rule,
                symmetry,
                soups,
                old,
                sums,
                allSamples,
                joined(unresolved, other.unresolved),
                allLifespans,
                allGiven);
    }

    private static long sum(long a, long b) {
        if (a + b < 0) {
            throw new IllegalArgumentException("an object's count would pass " + Long.MAX_VALUE);
        }
        return a + b;
    }

    private static <T> List<T> joined(List<T> first, List<T> second) {
        var both = new ArrayList<>(first);
        both.addAll(second);
        return both;
    }

    /** Whether another census has the same symmetry, soups and results. The caller compares the rules. */
    public boolean hasResultsOf(CensusData other) {
        return symmetry.equals(other.symmetry)
                && soupRanges.ranges().equals(other.soupRanges.ranges())
                && version1Ranges.ranges().equals(other.version1Ranges.ranges())
                && givenSoups.equals(other.givenSoups)
                && counts.equals(other.counts)
                && samples.equals(other.samples)
                && unresolved.equals(other.unresolved)
                && lifespans.equals(other.lifespans);
    }
}
