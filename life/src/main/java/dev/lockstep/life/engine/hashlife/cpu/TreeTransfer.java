package dev.lockstep.life.engine.hashlife.cpu;

import static dev.lockstep.life.engine.hashlife.cpu.LeafTable.SIDE;

import dev.lockstep.life.cells.Branch;
import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.Leaf;
import dev.lockstep.life.cells.Node;
import dev.lockstep.life.raster.NumberedTree;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Converts between the immutable {@link Cells} quadtree and the nodes of a {@link NodeStore}. Shared subtrees stay
 * shared in both directions.
 */
final class TreeTransfer implements NumberedTree {
    private final NodeStore store;
    private final BranchTable branches;
    private final LeafTable leaves;
    private final LookupBatch batch;

    /** Null if the store's leaves are the usual ones. */
    private final @Nullable SmallLeaves smallLeaves;

    TreeTransfer(NodeStore store, LookupBatch batch) {
        this.store = store;
        branches = store.branches();
        leaves = store.leaves();
        this.batch = batch;
        smallLeaves = store.hasSmallLeaves() ? new SmallLeaves(store, batch) : null;
    }

    /** Adds the cells to the store. Throws {@link StepAborted} if they do not fit. */
    RootNode load(Cells cells) {
        return new RootNode(load(cells.root(), new IdentityHashMap<>()), cells.level(), cells.x(), cells.y());
    }

    private int load(Node node, IdentityHashMap<Node, Integer> known) {
        Integer number = node.isEmpty() ? Integer.valueOf(0) : known.get(node);
        if (number != null) {
            return number;
        }
        int[] quarters = new int[4];
        for (int i = 0; i < 4 && node instanceof Branch; i++) {
            quarters[i] = load(node.quarter(i), known);
        }
        while (true) {
            try {
                int made = node instanceof Leaf leaf ? load(leaf) : join(quarters);
                known.put(node, made);
                return made;
            } catch (StepAborted full) {
                if (!store.growIndexes()) {
                    throw full;
                }
            }
        }
    }

    private int join(int[] quarters) {
        return branches.intern(quarters[0], quarters[1], quarters[2], quarters[3], batch);
    }

    private int load(Leaf leaf) {
        if (smallLeaves != null) {
            return smallLeaves.load(leaf);
        }
        for (int quarter = 0; quarter < 4; quarter++) {
            for (int i = 0; i < leaves.ints; i++) {
                long row = leaf.word(i / SIDE, quarter / 2 * SIDE + i % SIDE);
                batch.rows[quarter * leaves.ints + i] = (int) (row >>> (quarter % 2 * SIDE));
            }
        }
        int[] quarters = new int[4];
        leaves.intern(batch, 4, quarters);
        return join(quarters);
    }

    Cells save(RootNode root) {
        return new Cells(save(root.node(), root.level(), new HashMap<>()), root.level(), root.x(), root.y());
    }

    private Node save(int node, int level, Map<Integer, Node> known) {
        Node saved = node == 0 ? Node.EMPTY : known.get(node);
        if (saved == null) {
            saved = level == Leaf.LEVEL
                    ? Leaf.of(words(node))
                    : Branch.of(
                            save(branches.get(node, 0), level - 1, known),
                            save(branches.get(node, 1), level - 1, known),
                            save(branches.get(node, 2), level - 1, known),
                            save(branches.get(node, 3), level - 1, known));
            known.put(node, saved);
        }
        return saved;
    }

    @Override
    public int quarter(int node, int index) {
        return branches.get(node, index);
    }

    @Override
    public long[] words(int node) {
        if (smallLeaves != null) {
            return smallLeaves.words(node, store.planes());
        }
        long[] words = new long[2 * leaves.ints];
        for (int quarter = 0; quarter < 4; quarter++) {
            int number = -branches.get(node, quarter);
            int[] rows = leaves.chunkOf(number);
            int at = leaves.offsetOf(number);
            for (int i = 0; i < leaves.ints; i++) {
                words[i / SIDE * Leaf.SIDE + quarter / 2 * SIDE + i % SIDE] |=
                        Integer.toUnsignedLong(rows[at + i]) << (quarter % 2 * SIDE);
            }
        }
        return words;
    }
}
