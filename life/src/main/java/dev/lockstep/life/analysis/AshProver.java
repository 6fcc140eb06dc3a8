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
 * Proves that a pattern has settled into {@link Ash}.
 *
 * <p>It splits the cells into clusters, takes each as a component, and runs (traces) that on its own. Components that
 * come near enough to interact are merged and traced again. The proof is complete when all components are periodic and
 * no two will ever meet.
 *
 * <p>Orbits are cached by shape, and a few hundred cover nearly all ash. The cache changes no answer. One thread uses a
 * prover at a time.
 */
public final class AshProver {
    private static final int FIRST_TRACE_LENGTH = 8;
    private static final long MAX_CACHED_CELLS = 1 << 18;
    private static final int MIN_USES_TO_KEEP = 2;

    /** The memory that an orbit takes beside its cells, measured in cells. */
    private static final int OVERHEAD = 64;

    private final SumRule rule;
    private final ObjectSeparator separator;
    private final Map<CellSet, Orbit> orbits = new HashMap<>();
    private long cachedCells;

    /** Makes a prover whose ash gets its objects from this separator. */
    public AshProver(ObjectSeparator separator) {
        this.separator = separator;
        rule = separator.rule();
    }

    SumRule rule() {
        return rule;
    }

    /**
     * Returns the ash, or nothing if the cells cannot be shown to have settled.
     *
     * @param generation the pattern's generation at which it has these cells
     * @param horizon the maximum number of generations for which a component is traced
     */
    public Optional<Ash> prove(CellSet cells, long generation, int horizon) {
        if (cachedCells > MAX_CACHED_CELLS) {
            forgetRareOrbits();
        }
        List<PlacedOrbit> components = clusters(cells);
        int traceLength = FIRST_TRACE_LENGTH;
        while (trace(components, traceLength)) {
            boolean closed = areClosedBy(components, traceLength);
            var groups = new DisjointSets(components.size());
            long contact = joinInteracting(components, groups, traceLength, closed);
            if (contact < traceLength) {
                components = merged(components, groups);
            } else if (closed && contact == PlacedOrbit.NEVER) {
                return Optional.of(settled(components, generation));
            } else if (traceLength >= horizon || (closed && contact >= horizon)) {
                break;
            } else {
                traceLength = Math.min(horizon, 4 * traceLength);
            }
        }
        return Optional.empty();
    }

    private void forgetRareOrbits() {
        orbits.values().removeIf(orbit -> orbit.uses < MIN_USES_TO_KEEP || orbit.period() == 0);
        orbits.values().forEach(orbit -> orbit.uses /= 2);
        cachedCells = orbits.values().stream()
                .mapToLong(orbit -> OVERHEAD + orbit.cells())
                .sum();
    }

    /** Splits cells into clusters, in which cells touch or share a neighbour, and makes a component of each. */
    private List<PlacedOrbit> clusters(CellSet cells) {
        List<CellSet> clusters = cells.clusters(rule.reach());
        var components = new ArrayList<PlacedOrbit>(clusters.size());
        for (CellSet cluster : clusters) {
            components.add(component(cluster));
        }
        return components;
    }

    private PlacedOrbit component(CellSet cells) {
        CellSet shape = cells.atOrigin();
        Orbit orbit = orbits.get(shape);
        if (orbit == null) {
            orbit = new Orbit(shape, rule);
            orbits.put(shape, orbit);
            cachedCells += OVERHEAD + shape.size();
        }
        orbit.uses++;
        return new PlacedOrbit(orbit, cells.left(), cells.top());
    }

    /** Traces each component for {@code traceLength} generations. Returns false if their orbits grow too large. */
    private boolean trace(List<PlacedOrbit> components, int traceLength) {
        long cells = 0;
        for (int i = 0; i < components.size() && cells < Orbit.MAX_CELLS; i++) {
            Orbit orbit = components.get(i).orbit();
            long before = orbit.cells();
            orbit.trace(traceLength);
            cachedCells += orbit.cells() - before;
            cells += orbit.cellsUpTo(traceLength);
        }
        return cells < Orbit.MAX_CELLS;
    }

    private static boolean areClosedBy(List<PlacedOrbit> components, int traceLength) {
        for (PlacedOrbit component : components) {
            if (!component.orbit().isClosedBy(traceLength)) {
                return false;
            }
        }
        return true;
    }

    /**
     * Groups the components that come into contact within {@code traceLength} generations, and returns the generation
     * of the first contact. If all orbits are closed, that contact may be at any later time.
     */
    private static long joinInteracting(
            List<PlacedOrbit> components, DisjointSets groups, int traceLength, boolean closed) {
        components.sort(Comparator.comparingLong(AshProver::left));
        long first = PlacedOrbit.NEVER;
        for (int i = 0; i < components.size(); i++) {
            PlacedOrbit component = components.get(i);
            long right = component.orbit().moves()
                    ? Long.MAX_VALUE
                    : (long) component.x() + component.orbit().right() + component.orbit().rule().reach();
            for (int j = i + 1; j < components.size() && left(components.get(j)) <= right; j++) {
                long contact = component.firstContact(components.get(j), 0, closed ? PlacedOrbit.NEVER : traceLength);
                if (contact < traceLength) {
                    groups.join(i, j);
                }
                first = Math.min(first, contact);
            }
        }
        return first;
    }

    private static long left(PlacedOrbit component) {
        return component.orbit().moves()
                ? Long.MIN_VALUE
                : (long) component.x() + component.orbit().left();
    }

    private List<PlacedOrbit> merged(List<PlacedOrbit> components, DisjointSets groups) {
        int[] labels = groups.labels();
        var builders = new CellSet.Builder[groups.sets()];
        Arrays.setAll(builders, _ -> new CellSet.Builder(8));
        for (int i = 0; i < labels.length; i++) {
            components.get(i).addTo(builders[labels[i]], 0);
        }
        var merged = new ArrayList<PlacedOrbit>(builders.length);
        for (CellSet.Builder builder : builders) {
            merged.add(component(builder.build()));
        }
        return merged;
    }

    /**
     * Makes the ash. It advances to the generation at which every component has entered its cycle, and drops those that
     * have died.
     */
    private Ash settled(List<PlacedOrbit> components, long generation) {
        int preperiod = 0;
        for (PlacedOrbit component : components) {
            preperiod = Math.max(preperiod, component.orbit().preperiod());
        }
        if (preperiod == 0) {
            return new Ash(separator, components, generation);
        }
        var cycles = new ArrayList<PlacedOrbit>();
        for (PlacedOrbit component : components) {
            CellSet cells = component.orbit().at(preperiod).moved(component.x(), component.y());
            if (cells.size() > 0) {
                cycles.add(component(cells));
                cycles.getLast().orbit().trace(component.orbit().period());
            }
        }
        return new Ash(separator, cycles, generation + preperiod);
    }
}
