package dev.lockstep.life.census.file;

import dev.lockstep.life.SoupId;
import dev.lockstep.life.SoupRange;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** The set of soups in a census, kept as ranges. It refuses a soup that it already has, even under another root. */
public final class SoupRanges {
    /** The end of each range, by its first soup. Adjacent ranges are joined, and none is empty. */
    private final TreeMap<SoupId, Long> ends = new TreeMap<>();

    private long soups;

    /**
     * The soups of some ranges.
     *
     * @throws IllegalArgumentException if two have a soup in common
     */
    public static SoupRanges of(List<SoupRange> ranges) {
        var soupRanges = new SoupRanges();
        ranges.forEach(soupRanges::add);
        return soupRanges;
    }

    void add(SoupRange range) {
        if (range.count() == 0) {
            return;
        }
        for (SoupRange held : rangesOf(range.root())) {
            refuseOverlap(held, range);
        }
        refuseOverlapUnderOtherRoots(range);
        if (soups + range.count() < 0) {
            throw new IllegalArgumentException("a census holds at most " + Long.MAX_VALUE + " soups");
        }
        soups += range.count();
        var first = new SoupId(range.root(), range.first());
        Map.Entry<SoupId, Long> before = ends.lowerEntry(first);
        boolean joins =
                before != null && before.getKey().root().equals(range.root()) && before.getValue() == range.first();
        Long after = ends.remove(new SoupId(range.root(), range.end()));
        ends.put(joins ? Objects.requireNonNull(before).getKey() : first, after == null ? range.end() : after);
    }

    private void refuseOverlapUnderOtherRoots(SoupRange range) {
        String root = range.root();
        for (int length = root.length() - 1; length >= 0 && Character.isDigit(root.charAt(length)); length--) {
            for (SoupRange held : rangesOf(root.substring(0, length))) {
                refuseOverlap(held, range);
            }
        }
        for (SoupRange held : ranges(ends.subMap(new SoupId(root + '1', 0), new SoupId(root + (char) ('9' + 1), 0)))) {
            refuseOverlap(range, held);
        }
    }

    /**
     * Throws if two ranges share a seed. The root of {@code longer} starts with that of {@code shorter}. If the rest is
     * digits, different numbers can give the same seed: soup 23 of root 1 is soup 3 of root 12.
     */
    private static void refuseOverlap(SoupRange shorter, SoupRange longer) {
        String extra = longer.root().substring(shorter.root().length());
        if (extra.isEmpty() && shorter.first() < longer.end() && longer.first() < shorter.end()) {
            throw new IllegalArgumentException(shorter + " overlap " + longer);
        }
        if (!extra.matches("[1-9][0-9]*")) {
            return;
        }
        for (BigInteger low = BigInteger.ZERO, high = BigInteger.TEN;
                low.bitLength() < Long.SIZE;
                low = high, high = high.multiply(BigInteger.TEN)) {
            BigInteger offset = new BigInteger(extra).multiply(high);
            BigInteger first =
                    low.max(BigInteger.valueOf(longer.first())).add(offset).max(BigInteger.valueOf(shorter.first()));
            BigInteger end =
                    high.min(BigInteger.valueOf(longer.end())).add(offset).min(BigInteger.valueOf(shorter.end()));
            if (first.compareTo(end) < 0) {
                throw new IllegalArgumentException(
                        shorter + " overlap " + longer + ", since both have the seed '" + shorter.root() + first + "'");
            }
        }
    }

    private List<SoupRange> rangesOf(String root) {
        return ranges(ends.subMap(new SoupId(root, 0), new SoupId(root, Long.MAX_VALUE)));
    }

    private static List<SoupRange> ranges(Map<SoupId, Long> runs) {
        return runs.entrySet().stream()
                .map(run -> new SoupRange(
                        run.getKey().root(),
                        run.getKey().number(),
                        run.getValue() - run.getKey().number()))
                .toList();
    }

    public List<SoupRange> ranges() {
        return ranges(ends);
    }

    public long soups() {
        return soups;
    }

    boolean contains(SoupId soup) {
        Map.Entry<SoupId, Long> run = ends.floorEntry(soup);
        return run != null && run.getKey().root().equals(soup.root()) && soup.number() < run.getValue();
    }

    /** The parts of a range that are not in this set. Throws if some of them are here under another root. */
    public List<SoupRange> missing(SoupRange range) {
        var gaps = new ArrayList<SoupRange>();
        long next = range.first();
        for (SoupRange held : rangesOf(range.root())) {
            if (next < Math.min(held.first(), range.end())) {
                gaps.add(new SoupRange(range.root(), next, Math.min(held.first(), range.end()) - next));
            }
            next = Math.max(next, held.end());
        }
        if (next < range.end()) {
            gaps.add(new SoupRange(range.root(), next, range.end() - next));
        }
        gaps.forEach(this::refuseOverlapUnderOtherRoots);
        return List.copyOf(gaps);
    }
}
