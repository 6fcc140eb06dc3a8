package dev.lockstep.life.census.gpu;

import dev.lockstep.life.analysis.CellSet;
import dev.lockstep.life.analysis.ObjectSeparator;
import dev.lockstep.life.analysis.Orbit;
import dev.lockstep.life.census.SoupResults;
import dev.lockstep.life.rule.NeighbourhoodTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/**
 * The clusters of ash that the kernel counts by itself, as the hash table of {@code ash.cuh}. A cluster joins once each of
 * its objects has all its samples, since later soups then change only the counts. Any thread may use it.
 */
final class CommonClusterTable {
    static final int CAPACITY = 1 << 14;
    static final int SLOT_BITS = 16;

    /** Set in the slot of a cluster that no grouping could split, whatever lay beside it. */
    static final int ONE_ISLAND = 1 << 15;

    /** A cluster is so many rows of as many cells. */
    static final int SIDE = 32;

    private static final int MARKS = 1 << 22;

    /** The table at one time. Slots hold an index from 1, or 0. Rows past those of its objects may yet be written. */
    @SuppressWarnings("ArrayRecordComponent")
    record Edition(short[] slots, int[] rows, List<List<String>> objects) {}

    private final NeighbourhoodTable table;
    private final SoupResults seen = new SoupResults();
    private final BitSet met = new BitSet(MARKS);
    private final short[] slots = new short[1 << SLOT_BITS];
    private final int[] rows = new int[CAPACITY * SIDE];
    private final List<List<String>> objects = new ArrayList<>();

    CommonClusterTable(NeighbourhoodTable table) {
        this.table = table;
    }

    /** Takes note of clusters that the kernel has reported, each with its objects, and of the soups that had those. */
    synchronized void note(SoupResults finds, Map<CellSet, List<String>> clusters) {
        seen.addAll(finds);
        clusters.forEach((cluster, apgcodes) -> {
            // Most clusters are never met again, and would only fill the table.
            int mark = cluster.hashCode() & (MARKS - 1);
            if (met.get(mark) && objects.size() < CAPACITY && apgcodes.stream().allMatch(seen::hasAllSamples)) {
                add(cluster, apgcodes);
            }
            met.set(mark);
        });
    }

    private void add(CellSet cluster, List<String> apgcodes) {
        int[] cells = cluster.rows(SIDE);
        int slot = firstSlot(cells);
        for (; slots[slot] != 0; slot = (slot + 1) % slots.length) {
            int at = SIDE * ((slots[slot] & (ONE_ISLAND - 1)) - 1);
            if (Arrays.equals(cells, 0, SIDE, rows, at, at + SIDE)) {
                return;
            }
        }
        System.arraycopy(cells, 0, rows, SIDE * objects.size(), SIDE);
        objects.add(apgcodes);
        slots[slot] =
                (short) (objects.size() | (ObjectSeparator.isOneIsland(Orbit.closed(cluster, table)) ? ONE_ISLAND : 0));
    }

    private static int firstSlot(int[] cells) {
        int sum = 0;
        for (int row = 0; row < SIDE; row++) {
            int mixed = cells[row] * (0x9E3779B1 + row * 0x85EBCA6A);
            sum += mixed ^ mixed >>> 15;
        }
        return (sum * 0x9E3779B1) >>> (Integer.SIZE - SLOT_BITS);
    }

    /** The table as it is, which is right for any batch after those that have been noted. */
    synchronized Edition edition() {
        return new Edition(slots.clone(), rows, List.copyOf(objects));
    }
}
