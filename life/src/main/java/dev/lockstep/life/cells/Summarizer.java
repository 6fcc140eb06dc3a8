package dev.lockstep.life.cells;

import java.math.BigInteger;
import java.util.IdentityHashMap;

/** Computes a tree's {@link Summary}, in time proportional to the number of its distinct nodes. */
final class Summarizer {
    /**
     * Nodes below this level are summarised again at each use. Caching them would add a fifth to a dense tree's memory.
     */
    static final int SMALL_LEVEL = Leaf.LEVEL + 2;

    /** Up to this level a population fits a {@code long}. */
    private static final int MAX_PARTIAL_LEVEL = 31;

    private final IdentityHashMap<Node, Summary> summaries = new IdentityHashMap<>();
    private final IdentityHashMap<Node, PartialSummary> partialSummaries = new IdentityHashMap<>();

    /** For each level, the digest's factor for each quarter of a node of that level. */
    private final long[][] factors;

    private Summarizer(int rootLevel) {
        factors = new long[rootLevel + 1][];
        long right = Digest.A;
        long down = Digest.B;
        for (int level = 1; level <= rootLevel; level++) {
            factors[level] = new long[] {1, right, down, Digest.multiply(right, down)};
            right = Digest.multiply(right, right);
            down = Digest.multiply(down, down);
        }
    }

    /** Returns the summary of a node whose top-left cell is at (0, 0). */
    static Summary of(Node root, int level) {
        return new Summarizer(level).summary(root, level);
    }

    private Summary summary(Node node, int level) {
        if (node.isEmpty()) {
            return Summary.EMPTY;
        }
        Summary summary = summaries.get(node);
        if (summary == null) {
            summary = level <= MAX_PARTIAL_LEVEL ? partialSummary(node, level).toSummary() : combine(node, level);
            summaries.put(node, summary);
        }
        return summary;
    }

    private Summary combine(Node node, int level) {
        BigInteger half = BigInteger.ONE.shiftLeft(level - 1);
        Summary sum = Summary.EMPTY;
        for (int i = 0; i < 4; i++) {
            sum = sum.plus(summary(node.quarter(i), level - 1)
                    .translate(i % 2 == 0 ? BigInteger.ZERO : half, i < 2 ? BigInteger.ZERO : half, factors[level][i]));
        }
        return sum;
    }

    private PartialSummary partialSummary(Node node, int level) {
        if (node instanceof Leaf leaf) {
            return leaf.summary();
        }
        if (node.isEmpty()) {
            return PartialSummary.EMPTY;
        }
        PartialSummary sum = level < SMALL_LEVEL ? null : partialSummaries.get(node);
        if (sum == null) {
            sum = PartialSummary.EMPTY;
            long half = 1L << (level - 1);
            for (int i = 0; i < 4; i++) {
                sum = sum.plus(
                        partialSummary(node.quarter(i), level - 1), i % 2 * half, i / 2 * half, factors[level][i]);
            }
            if (level >= SMALL_LEVEL) {
                partialSummaries.put(node, sum);
            }
        }
        return sum;
    }
}
