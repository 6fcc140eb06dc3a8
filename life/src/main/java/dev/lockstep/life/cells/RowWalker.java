package dev.lockstep.life.cells;

import dev.lockstep.life.Box;
import java.io.IOException;
import java.util.Arrays;

/** Walks a tree in reading order, skipping empty space, with memory for one row of leaves. */
public final class RowWalker {
    /** Receives the cells of a tree, 64 of a row at a time. */
    @FunctionalInterface
    public interface Visitor {
        /** Row {@code row} of the leaf is not empty, and starts at (x, y). */
        void visit(long x, long y, Leaf leaf, int row) throws IOException;
    }

    /** The nodes of one level that lie side by side, from left to right, without the empty ones. */
    private static final class Strip {
        Node[] nodes = new Node[2];
        long[] lefts = new long[2];
        int size;

        void add(Node node, long left) {
            if (node.isEmpty()) {
                return;
            }
            if (size == nodes.length) {
                nodes = Arrays.copyOf(nodes, 2 * size);
                lefts = Arrays.copyOf(lefts, 2 * size);
            }
            nodes[size] = node;
            lefts[size++] = left;
        }
    }

    private RowWalker() {}

    /**
     * Visits the cells, with coordinates that count from the corner of a box around them of at most 2^62 cells a side.
     * The x of a leaf that sticks out of the box is negative.
     */
    public static void walk(Cells cells, Box box, Visitor visitor) throws IOException {
        // The corners of large nodes overflow, but modulo 2^64 they still add up to the right place for each leaf.
        var strip = new Strip();
        strip.add(cells.root(), cells.x().subtract(box.x()).longValue());
        walk(strip, cells.level(), cells.y().subtract(box.y()).longValue(), visitor);
    }

    private static void walk(Strip strip, int level, long top, Visitor visitor) throws IOException {
        if (strip.size == 0) {
            return;
        }
        if (level == Leaf.LEVEL) {
            visitLeaves(strip, top, visitor);
            return;
        }
        long half = level > Long.SIZE ? 0 : 1L << (level - 1);
        for (int row = 0; row < 2; row++) {
            var lower = new Strip();
            for (int i = 0; i < strip.size; i++) {
                lower.add(strip.nodes[i].quarter(2 * row), strip.lefts[i]);
                lower.add(strip.nodes[i].quarter(2 * row + 1), strip.lefts[i] + half);
            }
            walk(lower, level - 1, top + row * half, visitor);
        }
    }

    private static void visitLeaves(Strip strip, long top, Visitor visitor) throws IOException {
        for (int row = 0; row < Leaf.SIDE; row++) {
            for (int i = 0; i < strip.size; i++) {
                var leaf = (Leaf) strip.nodes[i];
                if (leaf.occupied(row) != 0) {
                    visitor.visit(strip.lefts[i], top + row, leaf, row);
                }
            }
        }
    }
}
