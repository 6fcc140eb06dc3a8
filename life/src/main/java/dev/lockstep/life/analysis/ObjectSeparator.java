package dev.lockstep.life.analysis;

import dev.lockstep.life.rule.NeighbourhoodTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Parts a periodic shape into objects: the most groups of its {@link Islands} that each evolve alone as they do
 * together. A bi-block is two blocks, and a table on a table is one object. One thread uses it at a time.
 */
public final class ObjectSeparator {
    /** Past so many steps the best grouping found so far stands. Ash needs a few dozen. */
    private static final int MOST_STEPS = 200_000;

    /** The search recurses once for each island. */
    private static final int MOST_ISLANDS = 1000;

    private static final int MOST_KEPT = 4096;

    private final NeighbourhoodTable table;
    private final ApgcodeWriter naming;

    /** Lone islands that have been met, by their shape at the origin. */
    private final Map<CellSet, Orbit> lone = new HashMap<>();

    public ObjectSeparator(NeighbourhoodTable table) {
        this.table = table;
        naming = new ApgcodeWriter(table);
    }

    NeighbourhoodTable table() {
        return table;
    }

    /** Whether a closed orbit with no lead is one island. Several of those that evolve alone as they do together are as many objects. */
    public static boolean isOneIsland(Orbit orbit) {
        return new Islands(orbit).count() == 1;
    }

    /** The apgcodes of the objects in a closed orbit with no lead. */
    public List<String> objects(Orbit orbit) {
        var islands = new Islands(orbit);
        return apart(orbit, islands).orElseGet(() -> grouped(islands));
    }

    /** The objects, if every island is one. That is so in nearly all ash, whose islands are the same few shapes. */
    private Optional<List<String>> apart(Orbit whole, Islands islands) {
        if (lone.size() > MOST_KEPT) {
            lone.clear();
        }
        var bodies = new ArrayList<PlacedOrbit>();
        for (CellSet part : islands.parts(IntStream.range(0, islands.count()).toArray())) {
            Orbit orbit = lone.computeIfAbsent(part.atOrigin(), shape -> new Orbit(shape, table));
            orbit.trace(whole.period());
            if (!orbit.isClosedBy(whole.period()) || orbit.lead() > 0) {
                return Optional.empty();
            }
            bodies.add(new PlacedOrbit(orbit, part.left(), part.top()));
        }
        var ash = new Ash(this, bodies, 0);
        for (int t = 1; t <= whole.period(); t++) {
            if (!ash.at(t).equals(whole.at(t))) {
                return Optional.empty();
            }
        }
        var objects = new ArrayList<String>();
        for (PlacedOrbit body : bodies) {
            Orbit orbit = body.orbit();
            if (orbit.objects == null) {
                orbit.objects = List.of(naming.of(orbit).apgcode());
            }
            objects.addAll(orbit.objects);
        }
        return Optional.of(objects);
    }

    private List<String> grouped(Islands islands) {
        var linked = new DisjointSets(islands.count());
        for (Islands.Gap gap : islands.gaps(table)) {
            gap.shares()
                    .keySet()
                    .forEach(island -> linked.join(island, gap.shares().firstKey()));
        }
        var objects = new ArrayList<String>();
        for (CellSet part : islands.parts(linked.labels())) {
            // Two groupings can be equally good. Searching the canonical form makes the choice the same every time.
            ApgcodeWriter.Name name = naming.of(Orbit.closed(part, table));
            var canonical = new Islands(Orbit.closed(name.shape(), table));
            List<CellSet> pieces = canonical.parts(new Grouping(canonical).best);
            for (CellSet piece : pieces) {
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
