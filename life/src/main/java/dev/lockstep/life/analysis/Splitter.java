package dev.lockstep.life.analysis;

import dev.lockstep.life.rule.Table;
import java.util.ArrayList;
import java.util.List;

/**
 * Parts a periodic shape into objects: the most groups of its {@link Islands} that each evolve alone as they do
 * together. A bi-block is two blocks, and a table on a table is one object.
 */
public final class Splitter {
    /** Past so many steps the best grouping found so far stands. Ash needs a few dozen. */
    private static final int MOST_STEPS = 200_000;

    /** The search recurses once for each island. */
    private static final int MOST_ISLANDS = 1000;

    private final Table table;
    private final Naming naming;

    public Splitter(Table table) {
        this.table = table;
        naming = new Naming(table);
    }

    /** The apgcodes of the objects in a closed orbit with no lead. */
    public List<String> objects(Orbit orbit) {
        var islands = new Islands(orbit);
        var linked = new Partition(islands.count());
        for (Islands.Gap gap : islands.gaps(table)) {
            gap.shares()
                    .keySet()
                    .forEach(island -> linked.join(island, gap.shares().firstKey()));
        }
        var objects = new ArrayList<String>();
        for (Shape part : islands.parts(linked.labels())) {
            // Two groupings can be equally good. Searching the canonical form makes the choice the same every time.
            Naming.Name name = naming.of(Orbit.closed(part, table));
            var canonical = new Islands(Orbit.closed(name.shape(), table));
            List<Shape> pieces = canonical.parts(new Grouping(canonical).best);
            for (Shape piece : pieces) {
                objects.add(
                        pieces.size() == 1
                                ? name.apgcode()
                                : naming.of(Orbit.closed(piece, table)).apgcode());
            }
        }
        return List.copyOf(objects);
    }

    /** A branch-and-bound search, which puts each island in turn into a new group or an earlier one. */
    private final class Grouping {
        private final List<List<Islands.Gap>> gapsByLastIsland = new ArrayList<>();
        private final int[] groups;
        private int[] best;
        private int bestCount = 1;
        private int steps;

        Grouping(Islands islands) {
            groups = new int[islands.count()];
            best = groups.clone();
            for (int i = 0; i < groups.length; i++) {
                gapsByLastIsland.add(new ArrayList<>());
            }
            if (groups.length <= MOST_ISLANDS) {
                islands.gaps(table)
                        .forEach(gap ->
                                gapsByLastIsland.get(gap.shares().lastKey()).add(gap));
                place(0, 0);
            }
        }

        private void place(int island, int count) {
            if (count + groups.length - island <= bestCount || steps++ > MOST_STEPS) {
                return;
            }
            if (island == groups.length) {
                best = groups.clone();
                bestCount = count;
                return;
            }
            for (int group = count; group >= 0; group--) {
                groups[island] = group;
                if (gapsByLastIsland.get(island).stream().allMatch(gap -> gap.holds(table, groups))) {
                    place(island + 1, Math.max(count, group + 1));
                }
            }
        }
    }
}
