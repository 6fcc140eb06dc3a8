package dev.lockstep.life.engine.hashlife.cpu;

import dev.lockstep.life.cells.Leaf;
import java.util.Arrays;

/**
 * Converts between a {@link Leaf} and the subtree that holds the same cells in small leaves, which HashLife uses under a
 * decision diagram. A small leaf is a square of 4×4 cells. It has an {@code int} for each row, with column x in byte x.
 *
 * <p>Looking up the cells of a window of 64×64 for 16 generations would cost as much as a hundred subproblems, while the small
 * squares of such a pattern nearly always recur. Leaves of 8×8 cells were slower on the patterns of Golly's collection.
 */
final class SmallLeaves {
    static final int LEVEL = 2;
    static final int SIDE = 1 << LEVEL;

    private static final int LOW_BITS = 0x01010101;

    /** Multiplying by this moves each of the four lowest bits to the lowest bit of a byte. */
    private static final int SPREAD = 0x00204081;

    /** Multiplying by this moves the lowest bit of each byte into the four highest bits. */
    private static final int GATHER = 0x10204080;

    private final BranchTable branches;
    private final LeafTable leaves;
    private final LookupBatch batch;

    SmallLeaves(NodeStore store, LookupBatch batch) {
        branches = store.branches();
        leaves = store.leaves();
        this.batch = batch;
    }

    /** Adds a leaf's cells to the store, and returns their node. Throws {@link StepAborted} if they do not fit. */
    int load(Leaf leaf) {
        long[] words = new long[leaf.planes() * Leaf.SIDE];
        long[] occupied = new long[Leaf.SIDE];
        for (int i = 0; i < words.length; i++) {
            words[i] = leaf.word(i / Leaf.SIDE, i % Leaf.SIDE);
            occupied[i % Leaf.SIDE] |= words[i];
        }
        return load(words, occupied, Leaf.SIDE, 0, 0);
    }

    private int load(long[] words, long[] occupied, int side, int x, int y) {
        long columns = 0;
        for (int row = y; row < y + side; row++) {
            columns |= occupied[row];
        }
        if (columns >>> x << -side == 0) {
            return 0;
        }
        if (side == SIDE) {
            return loadLeaf(words, x, y);
        }
        int half = side / 2;
        return branches.intern(
                load(words, occupied, half, x, y),
                load(words, occupied, half, x + half, y),
                load(words, occupied, half, x, y + half),
                load(words, occupied, half, x + half, y + half),
                batch);
    }

    private int loadLeaf(long[] words, int x, int y) {
        Arrays.fill(batch.rows, 0, SIDE, 0);
        for (int plane = 0; plane < words.length / Leaf.SIDE; plane++) {
            for (int i = 0; i < SIDE; i++) {
                int bits = (int) (words[plane * Leaf.SIDE + y + i] >>> x) & 0xF;
                batch.rows[i] |= (bits * SPREAD & LOW_BITS) << plane;
            }
        }
        return leaves.internFirst(batch);
    }

    /** Returns the cells of a node of a {@link Leaf}'s level, laid out as a leaf's words. */
    long[] words(int node, int planes) {
        long[] words = new long[planes * Leaf.SIDE];
        paint(node, Leaf.SIDE, 0, 0, words);
        return words;
    }

    private void paint(int node, int side, int x, int y, long[] words) {
        for (int i = 0; i < 4 && node > 0; i++) {
            paint(branches.get(node, i), side / 2, x + i % 2 * side / 2, y + i / 2 * side / 2, words);
        }
        if (node < 0) {
            int[] chunk = leaves.chunkOf(-node);
            int at = leaves.offsetOf(-node);
            for (int plane = 0; plane < words.length / Leaf.SIDE; plane++) {
                for (int i = 0; i < SIDE; i++) {
                    int bits = ((chunk[at + i] >>> plane & LOW_BITS) * GATHER) >>> (Integer.SIZE - SIDE);
                    words[plane * Leaf.SIDE + y + i] |= (long) bits << x;
                }
            }
        }
    }
}
