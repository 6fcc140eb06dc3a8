package dev.lockstep.life.cells;

import java.util.Arrays;

/**
 * A leaf of the quadtree: a 64×64 square with at least one cell in it. It has a <em>bit plane</em> of 64 words for each
 * bit of its highest state. Bit x of word 64·p + y is bit p of the state at (x, y).
 */
public final class Leaf implements Node {
    public static final int LEVEL = 6;
    public static final int SIDE = 1 << LEVEL;

    /** The memory for one plane of a leaf in a full tree, including its share of the branches above. */
    public static final int BYTES_PER_PLANE = 600;

    private final long[] words;

    // The summary is cached, because a shared leaf is asked for it many times. Narrow fields keep the leaf small.
    private final long digest;
    private final short population;
    private final byte left;
    private final byte top;
    private final byte right;
    private final byte bottom;

    private Leaf(long[] words) {
        this.words = words;
        PartialSummary summary = PartialSummary.ofRows(words, SIDE);
        digest = summary.digest();
        population = (short) summary.population();
        left = (byte) summary.left();
        top = (byte) summary.top();
        right = (byte) summary.right();
        bottom = (byte) summary.bottom();
    }

    /**
     * Makes a leaf from 64 words for each plane, or returns the empty node if all are 0. The leaf may keep the array,
     * so the caller must not change it afterwards.
     */
    public static Node of(long[] words) {
        int used = words.length;
        while (used > 0 && words[used - 1] == 0) {
            used--;
        }
        int length = Math.ceilDiv(used, SIDE) * SIDE;
        return used == 0 ? EMPTY : new Leaf(length == words.length ? words : Arrays.copyOf(words, length));
    }

    /** Returns how many bit planes the leaf has, which is the number of bits in its highest state. */
    public int planes() {
        return words.length / SIDE;
    }

    /** Returns one row of a plane. It is 0 for a plane above those that the leaf has. */
    public long word(int plane, int y) {
        return plane < planes() ? words[plane * SIDE + y] : 0;
    }

    /** Returns {@link #planes()} for a leaf, and 0 for the empty node. */
    static int planes(Node node) {
        return node instanceof Leaf leaf ? leaf.planes() : 0;
    }

    /** Returns {@link #word(int, int)} for a leaf, and 0 for the empty node. */
    static long word(Node node, int plane, int y) {
        return node instanceof Leaf leaf ? leaf.word(plane, y) : 0;
    }

    /** Returns a bit for each cell of a row that is not in state 0. */
    public long occupied(int y) {
        long cells = 0;
        for (int i = y; i < words.length; i += SIDE) {
            cells |= words[i];
        }
        return cells;
    }

    public int state(int x, int y) {
        int state = 0;
        for (int plane = 0; plane < planes(); plane++) {
            state |= (int) (word(plane, y) >>> x & 1) << plane;
        }
        return state;
    }

    /** Returns the leaf's population, digest and bounding box, with its top-left cell at (0, 0). */
    public PartialSummary summary() {
        return new PartialSummary(population, digest, left, top, right, bottom);
    }

    @Override
    public boolean isEmpty() {
        return false;
    }

    @Override
    public Node quarter(int index) {
        throw new IllegalStateException("a leaf has no quarters");
    }
}
