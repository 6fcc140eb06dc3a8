package dev.lockstep.life.cells;

import java.math.BigInteger;
import java.util.IdentityHashMap;

/** Measures a tree in time proportional to its distinct nodes. */
final class Summarizer {
    /** Smaller nodes are measured again at each use: remembering them would add a fifth to a dense tree's memory. */
    static final int SMALL_LEVEL = Leaf.LEVEL + 2;

    /** Up to this level a population fits a {@code long}. */
    private static final int TALLY_LEVEL = 31;

    private final IdentityHashMap<Node, Summary> known = new IdentityHashMap<>();
    private final IdentityHashMap<Node, PartialSummary> tallies = new IdentityHashMap<>();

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

    /** The summary of a node whose top-left cell is at (0, 0). */
    static Summary of(Node root, int level) {
        return new Summarizer(level).summary(root, level);
    }

    private Summary summary(Node node, int level) {
        if (node.isEmpty()) {
            return Summary.EMPTY;
        }
        Summary summary = known.get(node);
        if (summary == null) {
            summary = level <= TALLY_LEVEL ? tally(node, level).summary() : combine(node, level);
            known.put(node, summary);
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

    private PartialSummary tally(Node node, int level) {
        if (node instanceof Leaf leaf) {
            return leaf.tally();
        }
        if (node.isEmpty()) {
            return PartialSummary.EMPTY;
        }
        PartialSummary sum = level < SMALL_LEVEL ? null : tallies.get(node);
        if (sum == null) {
            sum = PartialSummary.EMPTY;
            long half = 1L << (level - 1);
            for (int i = 0; i < 4; i++) {
                sum = sum.plus(tally(node.quarter(i), level - 1), i % 2 * half, i / 2 * half, factors[level][i]);
            }
            if (level >= SMALL_LEVEL) {
                tallies.put(node, sum);
            }
        }
        return sum;
    }
}
