package dev.lockstep.life.analysis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Divides a periodic shape into islands, the parts that can never be separate objects. An island is a set of cells that
 * are within range of each other in some phase, with their parents and children.
 *
 * <p>Islands can affect each other only by keeping a dead cell between them dead. Each such cell is a {@link Gap}.
 */
final class Islands {
    /**
     * A dead cell next to several islands. For each island, {@code shares} has what its cells add to the dead cell's sum.
     */
    record Gap(SortedMap<Integer, Integer> shares) {
        /** Whether the cell would stay dead next to each group of islands on its own. */
        boolean holds(SumRule rule, int[] groupOfIsland) {
            for (int island : shares.keySet()) {
                int seen = 0;
                for (var share : shares.entrySet()) {
                    seen += groupOfIsland[share.getKey()] == groupOfIsland[island] ? share.getValue() : 0;
                }
                if (rule.isBorn(seen)) {
                    return false;
                }
            }
            return true;
        }

        /** Whether some of the islands without the rest would bring the cell to life. */
        boolean matters(SumRule rule) {
            var parts = new ArrayList<>(shares.values());
            for (int subset = 1; subset < 1 << parts.size(); subset++) {
                int seen = 0;
                for (int i = 0; i < parts.size(); i++) {
                    seen += (subset >> i & 1) * parts.get(i);
                }
                if (rule.isBorn(seen)) {
                    return true;
                }
            }
            return false;
        }
    }

    private final Orbit orbit;
    private final SumRule rule;
    private final boolean onHexagons;

    /** How far apart cells may be, in one generation or two consecutive ones, to be joined. */
    private final int distance;

    /** The cells of all phases are numbered in one list, in which phase t starts at {@code starts[t]}. */
    private final int[] starts;

    private final int[] labels;
    private final int count;

    Islands(Orbit orbit) {
        this(orbit, false);
    }

    /**
     * Under a hexagonal rule, islands depend on the orientation, since a square of cells counts as touching. This gives the
     * coarser parts that do not: cells are joined if they are at most twice the range apart on the hexagonal grid.
     */
    static List<CellSet> hexagonalClusters(Orbit orbit) {
        var clusters = new Islands(orbit, true);
        return clusters.parts(IntStream.range(0, clusters.count).toArray());
    }

    private Islands(Orbit orbit, boolean hexagonalClusters) {
        onHexagons = hexagonalClusters;
        distance = (onHexagons ? 2 : 1) * orbit.rule().range();
        this.orbit = orbit;
        rule = orbit.rule();
        int period = orbit.period();
        starts = new int[period + 1];
        for (int t = 0; t < period; t++) {
            starts[t + 1] = starts[t] + orbit.phase(t).size();
        }
        var partition = new DisjointSets(starts[period]);
        for (int t = 0; t < period; t++) {
            orbit.phase(t).joinNear(distance, onHexagons, partition, starts[t]);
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
        void visit(int number, int share);
    }

    /** Visits the cells within range of a centre, each with what it adds to the centre's sum. */
    private void forEachAround(int t, long centre, Visitor visitor) {
        CellSet cells = orbit.phase(t);
        for (int dy = -distance; dy <= distance; dy++) {
            long middle = centre + dy * CellSet.ROW;
            long first = middle - distance + (onHexagons ? Math.max(0, dy) : 0);
            long last = middle + distance + (onHexagons ? Math.min(0, dy) : 0);
            for (int i = cells.firstFrom(first); i < cells.size() && cells.at(i) <= last; i++) {
                visitor.visit(starts[t] + i, rule.share((int) (cells.at(i) - middle), dy, cells.state(i)));
            }
        }
    }

    int count() {
        return count;
    }

    /** The distinct gaps in which a cell would be born if some of the islands were missing. */
    List<Gap> gaps() {
        var gaps = new LinkedHashSet<Gap>();
        for (int t = 0; count > 1 && t < orbit.period(); t++) {
            CellSet centres = orbit.phase(t).widened(rule.range());
            for (int i = 0; i < centres.size(); i++) {
                var gap = new Gap(new TreeMap<>());
                forEachAround(
                        t, centres.at(i), (number, share) -> gap.shares.merge(labels[number], share, Integer::sum));
                if (gap.shares.size() > 1 && gap.matters(rule)) {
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
