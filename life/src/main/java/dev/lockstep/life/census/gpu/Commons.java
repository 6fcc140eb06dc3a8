package dev.lockstep.life.census.gpu;

import dev.lockstep.life.analysis.Shape;
import dev.lockstep.life.census.Finds;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The clusters of ash that the kernel counts by itself, as the hash table of {@code ash.cuh}. A cluster joins once each of
 * its objects has all its samples, since later soups then change only the counts. Any thread may use it.
 */
final class Commons {
    static final int CAPACITY = 1 << 15;
    static final int SLOT_BITS = 17;

    /** A cluster is so many rows of as many cells. */
    static final int SIDE = 32;

    /** The table at one time. Slots hold an index from 1, or 0. */
    @SuppressWarnings("ArrayRecordComponent")
    record Edition(short[] slots, int[] rows, List<List<String>> objects) {}

    private final Finds seen = new Finds();
    private final Set<Shape> known = new HashSet<>();
    private final short[] slots = new short[1 << SLOT_BITS];
    private final int[] rows = new int[CAPACITY * SIDE];
    private final List<List<String>> objects = new ArrayList<>();

    /** Takes note of a cluster that the kernel has reported, with the corner of its box at (0, 0). */
    synchronized void note(Shape cluster, List<String> apgcodes, long soup) {
        boolean common = true;
        for (String apgcode : apgcodes) {
            seen.addObject(apgcode, soup);
            common &= seen.hasAllSamples(apgcode);
        }
        if (common && objects.size() < CAPACITY && known.add(cluster)) {
            int[] cells = cluster.rows(SIDE);
            System.arraycopy(cells, 0, rows, SIDE * objects.size(), SIDE);
            objects.add(apgcodes);
            int slot = firstSlot(cells);
            while (slots[slot] != 0) {
                slot = (slot + 1) % slots.length;
            }
            slots[slot] = (short) objects.size();
        }
    }

    private static int firstSlot(int[] cells) {
        int sum = 0;
        for (int row = 0; row < SIDE; row++) {
            int mixed = cells[row] * (0x9E3779B1 + row * 0x85EBCA6A);
            sum += mixed ^ mixed >>> 15;
        }
        return sum * 0x9E3779B1 >>> (Integer.SIZE - SLOT_BITS);
    }

    /** The table as it is, which is right for any batch after those that have been noted. */
    synchronized Edition edition() {
        return new Edition(slots.clone(), Arrays.copyOf(rows, SIDE * objects.size()), List.copyOf(objects));
    }
}
