package dev.lockstep.life.raster;

import dev.lockstep.life.cells.Leaf;
import java.math.BigInteger;
import java.util.Arrays;

/**
 * Counts the cells of a tree that lies anywhere on the lattice of pixels.
 *
 * <p>A node is crossed by one column and one row whose coordinates are multiples of its side, and they cut it into four
 * corners. If the node is as large as a pixel, each corner lies in one. All nodes of a level are cut alike, so the
 * corners are counted once for each distinct node, from those of its quarters, and serve every zoom.
 *
 * <p>Counts are doubles, which are exact up to 2^53. Past {@link #SCALED_LEVEL} they are kept in larger units, so that
 * none overflows.
 */
final class CornerCounts {
    static final int SCALED_LEVEL = 500;

    private static final int FIRST_SLOTS = 1 << 10;

    private final NumberedTree tree;

    /** An open-addressed table from a node to the place of its four counts. */
    private int[] keys = new int[FIRST_SLOTS];

    private int[] places = new int[FIRST_SLOTS];
    private double[] counts = new double[2 * FIRST_SLOTS];
    private int size;

    /** The low bits of these are the distance from any node's corner to where it is cut. */
    private BigInteger cutX = BigInteger.ZERO;

    private BigInteger cutY = BigInteger.ZERO;

    CornerCounts(NumberedTree tree) {
        this.tree = tree;
    }

    /** How many nodes it has counted. */
    int size() {
        return size;
    }

    /** Takes the corner of the root. The nodes below the root must lie on the same lattice as before. */
    void place(BigInteger x, BigInteger y) {
        cutX = x.negate();
        cutY = y.negate();
    }

    /** A count of a node below the root: 0 is NW, 1 NE, 2 SW and 3 SE, after the place that {@link #of} gave. */
    double count(int place) {
        return counts[place];
    }

    /** The place of the four counts of a node below the root. */
    int of(int node, int level) {
        int slot = slotOf(node);
        if (keys[slot] == node) {
            return places[slot];
        }
        double[] corners = measure(node, level);
        if (2 * size >= keys.length) {
            grow();
        }
        slot = slotOf(node);
        keys[slot] = node;
        places[slot] = 4 * size++;
        System.arraycopy(corners, 0, counts, places[slot], 4);
        return places[slot];
    }

    /** The four counts of a node, which are not kept. */
    double[] measure(int node, int level) {
        if (level == Leaf.LEVEL) {
            return measureLeaf(tree.words(node));
        }
        double[] corners = new double[4];
        for (int i = 0; i < 4; i++) {
            int quarter = tree.quarter(node, i);
            if (quarter != 0) {
                int place = of(quarter, level - 1);
                addQuarter(counts, place, i, level, corners);
            }
        }
        return corners;
    }

    /** Adds the four counts of a quarter to those of the node of this level that holds it. */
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
        int[] oldPlaces = places;
        keys = new int[2 * oldKeys.length];
        places = new int[keys.length];
        counts = Arrays.copyOf(counts, 2 * keys.length);
        for (int i = 0; i < oldKeys.length; i++) {
            if (oldKeys[i] != 0) {
                int slot = slotOf(oldKeys[i]);
                keys[slot] = oldKeys[i];
                places[slot] = oldPlaces[i];
            }
        }
    }
}
