package dev.lockstep.life.analysis;

import dev.lockstep.life.rule.NeighbourhoodTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Proves that cells have settled. It takes each cluster as a body and traces that alone. Bodies that come near each
 * other are made one and traced again, until all are periodic and no two will ever meet.
 *
 * <p>Orbits are kept by shape, and a few hundred cover nearly all ash. What is kept changes no answer. One thread uses a
 * reader at a time.
 */
public final class AshProver {
    private static final int FIRST_REACH = 8;
    private static final long MOST_CELLS_KEPT = 1 << 18;
    private static final int USES_WORTH_KEEPING = 2;

    /** What an orbit takes beside its cells, counted in cells. */
    private static final int OVERHEAD = 64;

    private final NeighbourhoodTable table;
    private final ObjectSeparator splitter;
    private final Map<CellSet, Orbit> orbits = new HashMap<>();
    private long cellsKept;

    public AshProver(NeighbourhoodTable table) {
        this.table = table;
        splitter = new ObjectSeparator(table);
    }

    /**
     * The ash, or nothing if the cells are not shown to have settled.
     *
     * @param horizon how many generations a body may be traced for
     */
    public Optional<Ash> read(CellSet cells, long generation, int horizon) {
        if (cellsKept > MOST_CELLS_KEPT) {
            forgetRareOrbits();
        }
        List<PlacedOrbit> bodies = clusters(cells);
        int reach = FIRST_REACH;
        while (trace(bodies, reach)) {
            boolean closed = areClosedBy(bodies, reach);
            var partition = new DisjointSets(bodies.size());
            long contact = joinThoseThatMeet(bodies, partition, reach, closed);
            if (contact < reach) {
                bodies = merged(bodies, partition);
            } else if (closed && contact == PlacedOrbit.NEVER) {
                return Optional.of(settled(bodies, generation));
            } else if (reach >= horizon || (closed && contact >= horizon)) {
                break;
            } else {
                reach = Math.min(horizon, 4 * reach);
            }
        }
        return Optional.empty();
    }

    /** How far from (0, 0) the farthest cluster lies that does not become periodic alone within a horizon. */
    long radiusOfUnrest(CellSet cells, int horizon) {
        List<PlacedOrbit> bodies = clusters(cells);
        return !trace(bodies, horizon)
                ? Long.MAX_VALUE
                : bodies.stream()
                        .filter(body -> !body.orbit().isClosedBy(horizon))
                        .mapToLong(body -> Math.max(Math.abs(body.x()), Math.abs(body.y())))
                        .max()
                        .orElse(0);
    }

    private void forgetRareOrbits() {
        orbits.values().removeIf(orbit -> orbit.uses < USES_WORTH_KEEPING || orbit.period() == 0);
        orbits.values().forEach(orbit -> orbit.uses /= 2);
        cellsKept = orbits.values().stream()
                .mapToLong(orbit -> OVERHEAD + orbit.cells())
                .sum();
    }

    private List<PlacedOrbit> clusters(CellSet cells) {
        var partition = new DisjointSets(cells.size());
        cells.joinNear(2, partition, 0);
        var bodies = new ArrayList<PlacedOrbit>(partition.sets());
        for (CellSet cluster : cells.split(partition.labels(), partition.sets())) {
            bodies.add(body(cluster));
        }
        return bodies;
    }

    private PlacedOrbit body(CellSet cells) {
        CellSet shape = cells.atOrigin();
        Orbit orbit = orbits.get(shape);
        if (orbit == null) {
            orbit = new Orbit(shape, table);
            orbits.put(shape, orbit);
            cellsKept += OVERHEAD + shape.size();
        }
        orbit.uses++;
        return new PlacedOrbit(orbit, cells.left(), cells.top());
    }

    /** Returns false if the orbits grow too large. */
    private boolean trace(List<PlacedOrbit> bodies, int reach) {
        long cells = 0;
        for (int i = 0; i < bodies.size() && cells < Orbit.MOST_CELLS; i++) {
            Orbit orbit = bodies.get(i).orbit();
            long before = orbit.cells();
            orbit.trace(reach);
            cellsKept += orbit.cells() - before;
            cells += orbit.cellsUpTo(reach);
        }
        return cells < Orbit.MOST_CELLS;
    }

    private static boolean areClosedBy(List<PlacedOrbit> bodies, int reach) {
        for (PlacedOrbit body : bodies) {
            if (!body.orbit().isClosedBy(reach)) {
                return false;
            }
        }
        return true;
    }

    /** Joins the bodies that meet within reach. Returns the first contact: at any time, if all orbits are closed. */
    private static long joinThoseThatMeet(List<PlacedOrbit> bodies, DisjointSets partition, int reach, boolean closed) {
        bodies.sort(Comparator.comparingLong(AshProver::left));
        long first = PlacedOrbit.NEVER;
        for (int i = 0; i < bodies.size(); i++) {
            PlacedOrbit body = bodies.get(i);
            long right = body.orbit().moves()
                    ? Long.MAX_VALUE
                    : body.x() + body.orbit().right() + 2L;
            for (int j = i + 1; j < bodies.size() && left(bodies.get(j)) <= right; j++) {
                long contact = body.firstContact(bodies.get(j), 0, closed ? PlacedOrbit.NEVER : reach);
                if (contact < reach) {
                    partition.join(i, j);
                }
                first = Math.min(first, contact);
            }
        }
        return first;
    }

    private static long left(PlacedOrbit body) {
        return body.orbit().moves()
                ? Long.MIN_VALUE
                : (long) body.x() + body.orbit().left();
    }

    private List<PlacedOrbit> merged(List<PlacedOrbit> bodies, DisjointSets partition) {
        int[] labels = partition.labels();
        var builders = new CellSet.Builder[partition.sets()];
        Arrays.setAll(builders, _ -> new CellSet.Builder(8));
        for (int i = 0; i < labels.length; i++) {
            bodies.get(i).addTo(builders[labels[i]], 0);
        }
        var merged = new ArrayList<PlacedOrbit>(builders.length);
        for (CellSet.Builder builder : builders) {
            merged.add(body(builder.build()));
        }
        return merged;
    }

    /** Goes on to the generation at which every body is in its cycle, and drops those that have died by then. */
    private Ash settled(List<PlacedOrbit> bodies, long generation) {
        int lead = 0;
        for (PlacedOrbit body : bodies) {
            lead = Math.max(lead, body.orbit().lead());
        }
        if (lead == 0) {
            return new Ash(splitter, bodies, generation);
        }
        var cycles = new ArrayList<PlacedOrbit>();
        for (PlacedOrbit body : bodies) {
            CellSet cells = body.orbit().at(lead).moved(body.x(), body.y());
            if (cells.size() > 0) {
                cycles.add(body(cells));
                cycles.getLast().orbit().trace(body.orbit().period());
            }
        }
        return new Ash(splitter, cycles, generation + lead);
    }
}
