package dev.lockstep.life.cells;

import java.util.IdentityHashMap;

/**
 * The size of a tree, found in time proportional to its distinct nodes.
 *
 * @param total its leaves, where one that is shared counts at each place. It may be rounded, or infinite.
 * @param distinct no fewer than the leaves that are different objects
 */
public record LeafCount(double total, double distinct) {
    /** So few leaves are quick to handle one by one, shared or not. */
    private static final int FEW = 256;

    public static LeafCount of(Cells cells) {
        var counter = new Counter();
        double total = counter.count(cells.root(), cells.level() - Leaf.LEVEL);
        return new LeafCount(total, counter.visited);
    }

    /** As {@link #total}, for a tree's occupied blocks of a level that is a leaf's or higher. */
    public static double blocks(Node root, int level, int blockLevel) {
        return new Counter().count(root, level - blockLevel);
    }

    /** The cells that its leaves cover. */
    public double area() {
        return total * Leaf.SIDE * Leaf.SIDE;
    }

    public boolean isMostlyShared() {
        return total > FEW && total > 4 * distinct;
    }

    private static final class Counter {
        private static final int SMALL_HEIGHT = Summarizer.SMALL_LEVEL - Leaf.LEVEL;

        private final IdentityHashMap<Node, Double> known = new IdentityHashMap<>();
        private long visited;

        double count(Node node, int height) {
            if (node.isEmpty()) {
                return 0;
            }
            if (height <= 0) {
                visited++;
                return 1;
            }
            Double count = height < SMALL_HEIGHT ? null : known.get(node);
            if (count != null) {
                return count;
            }
            double sum = 0;
            for (int i = 0; i < 4; i++) {
                sum += count(node.quarter(i), height - 1);
            }
            if (height >= SMALL_HEIGHT) {
                known.put(node, sum);
            }
            return sum;
        }
    }
}
