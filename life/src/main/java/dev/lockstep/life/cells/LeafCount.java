package dev.lockstep.life.cells;

/**
 * The number of leaves in a tree, counted in time proportional to the number of its distinct nodes.
 *
 * @param total counts a shared leaf at every place where it occurs. It may be rounded, or infinite.
 * @param distinct an upper bound on the number of leaves that are different objects
 */
public record LeafCount(double total, double distinct) {
    /** Up to this many leaves are quick to handle one by one, whether or not they are shared. */
    private static final int FEW_LEAVES = 256;

    public static LeafCount of(Cells cells) {
        var counter = new Counter();
        double total = counter.count(cells.root(), cells.level() - Leaf.LEVEL);
        return new LeafCount(total, counter.visited);
    }

    /**
     * Counts the non-empty nodes of {@code blockLevel}, which is a leaf's level or higher, as {@link #total} counts
     * leaves.
     */
    public static double blocks(Node root, int level, int blockLevel) {
        return new Counter().count(root, level - blockLevel);
    }

    /** Returns how many cells the leaves cover. */
    public double area() {
        return total * Leaf.SIDE * Leaf.SIDE;
    }

    public boolean isMostlyShared() {
        return total > FEW_LEAVES && total > 4 * distinct;
    }

    private static final class Counter {
        /** Lower nodes are counted again at each use, which is quicker than looking them up. */
        private static final int MIN_CACHED_HEIGHT = 2;

        /** The bits of each count, which is a double above 0. */
        private final NodeTable cache = new NodeTable();

        private long visited;

        double count(Node node, int height) {
            if (node == Node.EMPTY) {
                return 0;
            }
            if (height <= 0) {
                visited++;
                return 1;
            }
            long known = height < MIN_CACHED_HEIGHT ? 0 : cache.get(node);
            if (known != 0) {
                return Double.longBitsToDouble(known);
            }
            double sum = 0;
            for (int i = 0; i < 4; i++) {
                sum += count(node.quarter(i), height - 1);
            }
            if (height >= MIN_CACHED_HEIGHT) {
                cache.put(node, Double.doubleToRawLongBits(sum));
            }
            return sum;
        }
    }
}
