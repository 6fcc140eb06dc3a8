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
        double total = counter.count(cells.root(), cells.level());
        return new LeafCount(total, counter.visited);
    }

    /** The cells that its leaves cover. */
    public double area() {
        return total * Leaf.SIDE * Leaf.SIDE;
    }

    public boolean isMostlyShared() {
        return total > FEW && total > 4 * distinct;
    }

    private static final class Counter {
        private final IdentityHashMap<Node, Double> known = new IdentityHashMap<>();
        private long visited;

        double count(Node node, int level) {
            if (node.isEmpty()) {
                return 0;
            }
            if (node instanceof Leaf) {
                visited++;
                return 1;
            }
            Double count = level < Summarizer.SMALL_LEVEL ? null : known.get(node);
            if (count != null) {
                return count;
            }
            double sum = 0;
            for (int i = 0; i < 4; i++) {
                sum += count(node.quarter(i), level - 1);
            }
            if (level >= Summarizer.SMALL_LEVEL) {
                known.put(node, sum);
            }
            return sum;
        }
    }
}
