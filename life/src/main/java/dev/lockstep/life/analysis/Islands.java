package dev.lockstep.life.analysis;

import dev.lockstep.life.rule.NeighbourhoodTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Divides a periodic shape into islands, the parts that can never be separate objects. An island is a set of cells that
 * touch in some phase, with their parents and children.
 *
 * <p>Islands can affect each other only by keeping a dead cell between them dead. Each such cell is a {@link Gap}.
 */
final class Islands {
    /**
     * A dead cell next to several islands. For each island, {@code shares} has its cells in the dead cell's
     * neighbourhood.
     */
    record Gap(SortedMap<Integer, Integer> shares) {
        /** Whether the cell would stay dead next to each group of islands on its own. */
        boolean holds(NeighbourhoodTable table, int[] groupOfIsland) {
            for (int island : shares.keySet()) {
                int seen = 0;
                for (var share : shares.entrySet()) {
                    seen |= groupOfIsland[share.getKey()] == groupOfIsland[island] ? share.getValue() : 0;
                }
                if (table.lives(seen)) {
                    return false;
                }
            }
            return true;
        }

        /** Whether some of the islands without the rest would bring the cell to life. */
        boolean matters(NeighbourhoodTable table) {
            var masks = new ArrayList<>(shares.values());
            for (int subset = 1; subset < 1 << masks.size(); subset++) {
                int seen = 0;
                for (int i = 0; i < masks.size(); i++) {
                    seen |= (subset >> i & 1) * masks.get(i);
                }
                if (table.lives(seen)) {
                    return true;
                }
            }
            return false;
        }
    }

    private final Orbit orbit;

    /** The cells of all phases are numbered in one list, in which phase t starts at {@code starts[t]}. */
    private final int[] starts;

    private final int[] labels;
    private final int count;

    Islands(Orbit orbit) {
        this.orbit = orbit;
        int period = orbit.period();
        starts = new int[period + 1];
        for (int t = 0; t < period; t++) {
            starts[t + 1] = starts[t] + orbit.phase(t).size();
        }
        var partition = new DisjointSets(starts[period]);
        for (int t = 0; t < period; t++) {
            orbit.phase(t).joinNear(1, partition, starts[t]);
            CellSet children = orbit.at(t + 1L);
            for (int i = 0; i < children.size(); i++) {
                int child = starts[(t + 1) % period] + i;
                forEachAround(t, children.at(i), (parent, _) -> partition.join(child, parent));
            }
        }
        labels = partition.labels();
        count = partition.sets();
    }

    private interface Visitor {
        void visit(int number, int bit);
    }

    /** Visits the live cells of a 3×3 square, each with its bit in a {@link NeighbourhoodTable}'s neighbourhood. */
    private void forEachAround(int t, long centre, Visitor visitor) {
        CellSet cells = orbit.phase(t);
        for (int dy = -1; dy <= 1; dy++) {
            long middle = centre + dy * CellSet.ROW;
            for (int i = cells.firstFrom(middle - 1); i < cells.size() && cells.at(i) <= middle + 1; i++) {
                visitor.visit(starts[t] + i, NeighbourhoodTable.bit((int) (cells.at(i) - middle), dy));
            }
        }
    }

    int count() {
        return count;
    }

    /** The distinct gaps in which a cell would be born if some of the islands were missing. */
    List<Gap> gaps(NeighbourhoodTable table) {
        var gaps = new LinkedHashSet<Gap>();
        for (int t = 0; count > 1 && t < orbit.period(); t++) {
            CellSet cells = orbit.phase(t);
            var around = new CellSet.Builder(9 * cells.size());
            for (int i = 0; i < 9; i++) {
                around.add(cells, i % 3 - 1, i / 3 - 1);
            }
            CellSet centres = around.build();
            for (int i = 0; i < centres.size(); i++) {
                var gap = new Gap(new TreeMap<>());
                forEachAround(t, centres.at(i), (number, bit) -> gap.shares.merge(labels[number], bit, Integer::sum));
                if (gap.shares.size() > 1 && gap.matters(table)) {
                    gaps.add(gap);
                }
            }
        }
        return List.copyOf(gaps);
    }

    /** The cells of each group of islands in phase 0. */
    List<CellSet> parts(int[] groupOfIsland) {
        int[] groups = new int[starts[1]];
        Arrays.setAll(groups, cell -> groupOfIsland[labels[cell]]);
        return orbit.phase(0).split(groups, Arrays.stream(groupOfIsland).max().orElse(-1) + 1);
    }
}
