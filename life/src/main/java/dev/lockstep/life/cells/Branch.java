package dev.lockstep.life.cells;

import java.util.concurrent.atomic.AtomicLong;

/**
 * An inner node of the quadtree, made of four nodes of the level below that are not all empty. It is not a record,
 * because a record's {@code equals} would visit a shared subtree at every place where it occurs.
 *
 * <p>A branch sums up its quarters when it is made. Their four cache misses then overlap, and measuring a tree of
 * millions of nodes needs no walk and no table.
 */
public final class Branch implements Node {
    /** The memory that a branch takes. */
    public static final int BYTES = 80;

    /** Up to this level a population fits a long, and a coordinate fits an int. Higher branches have no summary. */
    static final int MAX_SUMMARY_LEVEL = 31;

    private static final AtomicLong LAST_SERIAL = new AtomicLong();

    /** The digest's factor for each quarter of each level, at index 4·level + quarter. */
    private static final long[] FACTORS = factors();

    private final Node nw;
    private final Node ne;
    private final Node sw;
    private final Node se;

    /** The serial number, with the level in the lowest byte. A level without a summary is stored as 32. */
    private final long serialAndLevel;

    private final long population;
    private final long digest;
    private final int left;
    private final int top;
    private final int lastColumn;
    private final int lastRow;

    private Branch(Node nw, Node ne, Node sw, Node se) {
        this.nw = nw;
        this.ne = ne;
        this.sw = sw;
        this.se = se;
        int level = 1 + Math.max(Math.max(level(nw), level(ne)), Math.max(level(sw), level(se)));
        serialAndLevel = LAST_SERIAL.incrementAndGet() << Byte.SIZE | Math.min(level, MAX_SUMMARY_LEVEL + 1);
        var sum = new Sum(level);
        if (level <= MAX_SUMMARY_LEVEL) {
            for (int i = 0; i < 4; i++) {
                sum.add(quarter(i), i);
            }
        }
        population = sum.population;
        digest = sum.digest;
        left = (int) sum.left;
        top = (int) sum.top;
        lastColumn = (int) (sum.right - 1);
        lastRow = (int) (sum.bottom - 1);
    }

    public static Node of(Node nw, Node ne, Node sw, Node se) {
        return nw == EMPTY && ne == EMPTY && sw == EMPTY && se == EMPTY ? EMPTY : new Branch(nw, ne, sw, se);
    }

    private static int level(Node node) {
        return node instanceof Branch branch ? (byte) branch.serialAndLevel : Leaf.LEVEL;
    }

    /** Returns the number by which a {@link NodeTable} finds this branch. Branches count up from 1. */
    long serial() {
        return serialAndLevel >>> Byte.SIZE;
    }

    /** Returns the summary of a branch of at most {@link #MAX_SUMMARY_LEVEL}, with its top-left cell at (0, 0). */
    PartialSummary summary() {
        return new PartialSummary(population, digest, left, top, lastColumn + 1L, lastRow + 1L);
    }

    @Override
    public Node quarter(int index) {
        return switch (index) {
            case 0 -> nw;
            case 1 -> ne;
            case 2 -> sw;
            default -> se;
        };
    }

    @Override
    public boolean isEmpty() {
        return false;
    }

    private static long[] factors() {
        long[] factors = new long[4 * (MAX_SUMMARY_LEVEL + 1)];
        for (int level = Leaf.LEVEL + 1; level <= MAX_SUMMARY_LEVEL; level++) {
            long half = 1L << (level - 1);
            for (int i = 0; i < 4; i++) {
                factors[4 * level + i] = Digest.factor(i % 2 * half, i / 2 * half);
            }
        }
        return factors;
    }

    /** Adds up quarters as {@link PartialSummary#plus} does, but in place, so that the JIT need allocate nothing. */
    private static final class Sum {
        private final int level;
        long population;
        long digest;
        long left = Long.MAX_VALUE;
        long top = Long.MAX_VALUE;
        long right;
        long bottom;

        Sum(int level) {
            this.level = level;
        }

        void add(Node quarter, int index) {
            if (quarter instanceof Branch branch) {
                add(branch.summary(), index);
            } else if (quarter instanceof Leaf leaf) {
                add(leaf.summary(), index);
            }
        }

        private void add(PartialSummary piece, int index) {
            long x = (index & 1L) << (level - 1);
            long y = (long) (index >> 1) << (level - 1);
            population += piece.population();
            digest = Digest.add(digest, Digest.multiply(piece.digest(), FACTORS[4 * level + index]));
            left = Math.min(left, x + piece.left());
            top = Math.min(top, y + piece.top());
            right = Math.max(right, x + piece.right());
            bottom = Math.max(bottom, y + piece.bottom());
        }
    }
}
