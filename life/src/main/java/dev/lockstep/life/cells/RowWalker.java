package dev.lockstep.life.cells;

import dev.lockstep.life.Box;
import java.io.IOException;
import java.util.Arrays;

/**
 * Visits a tree's cells in reading order, for the formats that are written row by row. It skips empty space, and needs
 * memory for only one row of leaves.
 */
public final class RowWalker {
    /** Receives the cells of a tree, 64 of a row at a time. */
    @FunctionalInterface
    public interface Visitor {
        /** Receives row {@code row} of a leaf. That row is not empty, and starts at (x, y). */
        void visit(long x, long y, Leaf leaf, int row) throws IOException;
    }

    /** A horizontal line of nodes of one level, from left to right, without the empty ones. */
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
     * Visits the cells. Coordinates count from the corner of the box, which must hold all cells and be at most 2^62
     * cells a side. They give a negative x to a leaf that sticks out of the box.
     */
    public static void walk(Cells cells, Box box, Visitor visitor) throws IOException {
        // The corners of large nodes overflow a long, but modulo 2^64 they still add up to each leaf's true position.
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
