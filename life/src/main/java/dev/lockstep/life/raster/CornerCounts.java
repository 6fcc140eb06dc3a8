package dev.lockstep.life.raster;

import dev.lockstep.life.cells.Leaf;
import java.math.BigInteger;
import java.util.Arrays;

/**
 * Counts the cells in each pixel for a tree whose node boundaries need not line up with the pixels.
 *
 * <p>Every node is crossed by one column and one row whose coordinates are multiples of its side. These cut it into
 * four <em>corners</em>. If the node has the size of a pixel, each corner lies within one pixel. All nodes of a level
 * are cut at the same place, so the corners of each distinct node are counted once, from those of its quarters, and the
 * counts serve every zoom level.
 *
 * <p>Counts are doubles, which are exact up to 2^53. Above {@link #SCALED_LEVEL} they are divided by 4 at each level,
 * so that they do not overflow.
 */
final class CornerCounts {
    static final int SCALED_LEVEL = 500;

    private static final int INITIAL_SLOTS = 1 << 10;

    private final NumberedTree tree;

    /** An open-addressed hash table from a node's number to the offset of its four counts. */
    private int[] keys = new int[INITIAL_SLOTS];

    private int[] offsets = new int[INITIAL_SLOTS];
    private double[] counts = new double[2 * INITIAL_SLOTS];
    private int size;

    /** The low bits of these give the distance from a node's top-left cell to its cuts, for a node of any level. */
    private BigInteger cutX = BigInteger.ZERO;

    private BigInteger cutY = BigInteger.ZERO;

    CornerCounts(NumberedTree tree) {
        this.tree = tree;
    }

    /** Returns how many nodes have been counted. */
    int size() {
        return size;
    }

    /** Sets the position of the root's top-left cell. Nodes below the root must keep the alignment that they had. */
    void setRootCorner(BigInteger x, BigInteger y) {
        cutX = x.negate();
        cutY = y.negate();
    }

    /** Returns one count. Add 0 for NW, 1 for NE, 2 for SW or 3 for SE to an offset that {@link #of} returned. */
    double count(int offset) {
        return counts[offset];
    }

    /** Returns the offset of the four counts of a node below the root, and computes them if they are not cached. */
    int of(int node, int level) {
        int slot = slotOf(node);
        if (keys[slot] == node) {
            return offsets[slot];
        }
        double[] corners = measure(node, level);
        if (2 * size >= keys.length) {
            grow();
        }
        slot = slotOf(node);
        keys[slot] = node;
        offsets[slot] = 4 * size++;
        System.arraycopy(corners, 0, counts, offsets[slot], 4);
        return offsets[slot];
    }

    /** Computes the four counts of a node, without caching them. */
    double[] measure(int node, int level) {
        if (level == Leaf.LEVEL) {
            return measureLeaf(tree.words(node));
        }
        double[] corners = new double[4];
        for (int i = 0; i < 4; i++) {
            int quarter = tree.quarter(node, i);
            if (quarter != 0) {
                int offset = of(quarter, level - 1);
                addQuarter(counts, offset, i, level, corners);
            }
        }
        return corners;
    }

    /** Adds the four counts of a quarter to those of its parent, which is of the given level. */
    void addQuarter(double[] from, int at, int index, int level, double[] corners) {
        int cutColumn = cutX.testBit(level - 1) ? 1 : 0;
        int cutRow = cutY.testBit(level - 1) ? 1 : 0;
        for (int i = 0; i < 4; i++) {
            int column = index % 2 == cutColumn ? i % 2 : index % 2;
            int row = index / 2 == cutRow ? i / 2 : index / 2;
            double cells = from[at + i];
            corners[2 * row + column] += level > SCALED_LEVEL && cells > 0 ? Math.max(1, cells / 4) : cells;
        }
    }

    private double[] measureLeaf(long[] words) {
        long west = (1L << cutX.intValue()) - 1;
        int north = cutY.intValue() & (Leaf.SIDE - 1);
        double[] corners = new double[4];
        for (int y = 0; y < Leaf.SIDE; y++) {
            long occupied = 0;
            for (int i = y; i < words.length; i += Leaf.SIDE) {
                occupied |= words[i];
            }
            corners[y < north ? 0 : 2] += Long.bitCount(occupied & west);
            corners[y < north ? 1 : 3] += Long.bitCount(occupied & ~west);
        }
        return corners;
    }

    private int slotOf(int node) {
        int mask = keys.length - 1;
        int slot = (node * 0x9E3779B9) >>> Integer.numberOfLeadingZeros(mask);
        while (keys[slot] != 0 && keys[slot] != node) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private void grow() {
        int[] oldKeys = keys;
        int[] oldPlaces = offsets;
        keys = new int[2 * oldKeys.length];
        offsets = new int[keys.length];
        counts = Arrays.copyOf(counts, 2 * keys.length);
        for (int i = 0; i < oldKeys.length; i++) {
            if (oldKeys[i] != 0) {
                int slot = slotOf(oldKeys[i]);
                keys[slot] = oldKeys[i];
                offsets[slot] = oldPlaces[i];
            }
        }
    }
}
