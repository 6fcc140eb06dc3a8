package dev.lockstep.life.engine.hashlife.cpu;

import java.util.Arrays;

/**
 * A set of {@linkplain Velocity lanes}, as a list of ranges, while it is being built. A finished set is stored in the
 * {@link LeafTable} as if it were a leaf, so that it can be a subproblem's result and is garbage collected like one.
 *
 * <p>A stored set is the number of ranges, followed by the first and last lane of each in ascending order. If there are
 * too many ranges, the smallest gaps are filled. That is safe, because a set only has to include certain lanes.
 */
final class Lanes {
    private static final int MAX_RANGES = (LeafTable.SIDE - 1) / 2;

    /** Stands in place of the number of ranges, for a node whose cells do not all move at the velocity in question. */
    private static final int NOT_A_STREAM = -1;

    private final LeafTable leaves;

    /** Each range has its first lane in the high half, and the distance to its last lane in the low half. */
    private long[] ranges = new long[MAX_RANGES];

    private int size;
    private boolean notAStream;

    Lanes(LeafTable leaves) {
        this.leaves = leaves;
    }

    void add(int first, int last) {
        if (size == ranges.length) {
            ranges = Arrays.copyOf(ranges, 2 * size);
        }
        ranges[size++] = (long) first << Integer.SIZE | (last - first);
    }

    /** Adds the lanes of a stored set, each with an offset. */
    void addAll(int stored, int offset) {
        int[] words = leaves.chunkOf(-stored);
        int at = leaves.offsetOf(-stored);
        notAStream |= words[at] == NOT_A_STREAM;
        for (int range = 0; range < words[at]; range++) {
            add(words[at + 1 + 2 * range] + offset, words[at + 2 + 2 * range] + offset);
        }
    }

    void setNotAStream() {
        notAStream = true;
    }

    /** Writes the set as the record of a leaf, and empties it. */
    void moveTo(int[] words, int at) {
        Arrays.fill(words, at, at + leaves.ints, 0);
        if (notAStream) {
            words[at] = NOT_A_STREAM;
        } else {
            Arrays.sort(ranges, 0, size);
            fillGaps(1);
            while (size > MAX_RANGES) {
                fillGaps(smallestGap());
            }
            words[at] = size;
            for (int range = 0; range < size; range++) {
                words[at + 1 + 2 * range] = first(range);
                words[at + 2 + 2 * range] = last(range);
            }
        }
        size = 0;
        notAStream = false;
    }

    /** Joins each of the sorted ranges to the one before, if it starts at most this many lanes after that one ends. */
    private void fillGaps(int gap) {
        int joined = 0;
        for (int range = 0; range < size; range++) {
            if (joined > 0 && first(range) - last(joined - 1) <= gap) {
                ranges[joined - 1] += Math.max(0, last(range) - last(joined - 1));
            } else {
                ranges[joined++] = ranges[range];
            }
        }
        size = joined;
    }

    private int smallestGap() {
        int smallest = Integer.MAX_VALUE;
        for (int range = 1; range < size; range++) {
            smallest = Math.min(smallest, first(range) - last(range - 1));
        }
        return smallest;
    }

    private int first(int range) {
        return (int) (ranges[range] >> Integer.SIZE);
    }

    private int last(int range) {
        return first(range) + (int) ranges[range];
    }

    /** Whether a stored set is that of a stream. An empty node is one, and its set is 0. */
    boolean isStream(int stored) {
        return leaves.chunkOf(-stored)[leaves.offsetOf(-stored)] != NOT_A_STREAM;
    }

    /** Whether two stored sets are those of streams, and each lane of one is more than a distance from all of the other. */
    boolean areApart(int one, int other, int distance) {
        int[] a = leaves.chunkOf(-one);
        int[] b = leaves.chunkOf(-other);
        int i = leaves.offsetOf(-one);
        int j = leaves.offsetOf(-other);
        int aEnd = i + 2 * a[i];
        int bEnd = j + 2 * b[j];
        while (i < aEnd && j < bEnd) {
            // The next range of each set has its first lane at offset 1, and its last at offset 2.
            if (b[j + 1] - a[i + 2] > distance) {
                i += 2;
            } else if (a[i + 1] - b[j + 2] > distance) {
                j += 2;
            } else {
                return false;
            }
        }
        return isStream(one) && isStream(other);
    }
}
