package dev.lockstep.life.cells;

import java.util.Arrays;

/** A 64×64 square with at least one cell in it. Bit x of word 64·p + y is bit p of the state at (x, y). */
public final class Leaf implements Node {
    public static final int LEVEL = 6;
    public static final int SIDE = 1 << LEVEL;

    /** What each plane of a leaf takes in a full tree, with its share of the branches above. */
    public static final int BYTES_FOR_A_PLANE = 600;

    private final long[] words;

    // A leaf's measures are kept, in as few bytes as will do, because a shared leaf is asked for them many times.
    private final long digest;
    private final short population;
    private final byte left;
    private final byte top;
    private final byte right;
    private final byte bottom;

    private Leaf(long[] words) {
        this.words = words;
        PartialSummary tally = PartialSummary.ofRows(words, SIDE);
        digest = tally.digest();
        population = (short) tally.population();
        left = (byte) tally.left();
        top = (byte) tally.top();
        right = (byte) tally.right();
        bottom = (byte) tally.bottom();
    }

    /** The node for 64 words of each plane. It takes the array over, so the caller must not change it afterwards. */
    public static Node of(long[] words) {
        int used = words.length;
        while (used > 0 && words[used - 1] == 0) {
            used--;
        }
        int length = Math.ceilDiv(used, SIDE) * SIDE;
        return used == 0 ? EMPTY : new Leaf(length == words.length ? words : Arrays.copyOf(words, length));
    }

    /** How many bits its highest state takes. */
    public int planes() {
        return words.length / SIDE;
    }

    /** A row of any plane, even one above {@link #planes}. */
    public long word(int plane, int y) {
        return plane < planes() ? words[plane * SIDE + y] : 0;
    }

    /** As {@link #planes()}, of a leaf or the empty node. */
    static int planes(Node node) {
        return node instanceof Leaf leaf ? leaf.planes() : 0;
    }

    /** As {@link #word(int, int)}, of a leaf or the empty node. */
    static long word(Node node, int plane, int y) {
        return node instanceof Leaf leaf ? leaf.word(plane, y) : 0;
    }

    /** The cells of a row that are not in state 0. */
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

    /** Its measures, with its top-left cell at (0, 0). */
    public PartialSummary tally() {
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
