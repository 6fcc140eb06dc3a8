package dev.lockstep.life.census;

import dev.lockstep.life.analysis.CellSet;
import dev.lockstep.life.analysis.MovingBox;
import dev.lockstep.life.analysis.ObjectSeparator;
import dev.lockstep.life.analysis.Orbit;
import dev.lockstep.life.analysis.RunningPattern;
import dev.lockstep.life.rule.NeighbourhoodTable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The small spaceships that a census has met, which its engines take off the board while nothing is near them. Knowing a
 * ship saves time, and changes no result. Any thread may use it.
 */
public final class KnownSpaceships {
    /** A ship's every phase fits a square of this side, and is known by its rows, a byte each from the lowest. */
    public static final int SIDE = 8;

    /** The side of the largest zone. */
    public static final int MOST_ZONE = 32;

    public static final int MOST_PHASES = 256;

    /** Cells spread one a generation, and affect a ship from two cells away. */
    private static final int MARGIN = RunningPattern.STRIDE + 1;

    /**
     * A ship in one phase, with the corner of its box at (0, 0).
     *
     * @param next the index of its phase one stride later, when the corner is at (dx, dy)
     * @param zone where any other live cell could affect it within a stride
     */
    public record Phase(long cells, int next, int dx, int dy, Zone zone, MovingBox hull) {}

    /** A rectangle of cells. */
    public record Zone(int left, int top, int width, int height) {}

    private final NeighbourhoodTable table;

    private volatile List<Phase> phases = List.of();

    public KnownSpaceships(NeighbourhoodTable table) {
        this.table = table;
    }

    /** All known phases. Later lists only add to this one. */
    public List<Phase> phases() {
        return phases;
    }

    public @Nullable Phase find(long cells) {
        List<Phase> known = phases;
        for (int i = 0; i < known.size(); i++) {
            if (known.get(i).cells == cells) {
                return known.get(i);
            }
        }
        return null;
    }

    /** Takes note of a closed orbit with no lead, if it is a small ship. Pairs of ships are too various to list. */
    public void learn(Orbit orbit) {
        if (orbit.moves()
                && phases.size() + orbit.period() <= MOST_PHASES
                && fits(orbit.at(0))
                && find(pack(orbit.at(0))) == null
                && ObjectSeparator.isOneIsland(orbit)) {
            add(orbit);
        }
    }

    private synchronized void add(Orbit orbit) {
        var more = new ArrayList<>(phases);
        int first = more.size();
        for (int t = 0; t < orbit.period(); t++) {
            CellSet shape = orbit.at(t).atOrigin();
            Orbit own = Orbit.closed(shape, table);
            Zone zone = zone(own);
            if (!fits(shape) || Math.max(zone.width, zone.height) > MOST_ZONE || find(pack(shape)) != null) {
                return;
            }
            CellSet later = own.at(RunningPattern.STRIDE);
            int next = first + (t + RunningPattern.STRIDE) % orbit.period();
            more.add(new Phase(pack(shape), next, later.left(), later.top(), zone, own.hull()));
        }
        if (more.size() <= MOST_PHASES) {
            phases = List.copyOf(more);
        }
    }

    private static Zone zone(Orbit orbit) {
        var swept = new CellSet.Builder(SIDE * SIDE);
        for (int t = 0; t < RunningPattern.STRIDE; t++) {
            swept.add(orbit.at(t), 0, 0);
        }
        CellSet all = swept.build();
        return new Zone(
                all.left() - MARGIN,
                all.top() - MARGIN,
                all.right() - all.left() + 1 + 2 * MARGIN,
                all.bottom() - all.top() + 1 + 2 * MARGIN);
    }

    private static boolean fits(CellSet shape) {
        return shape.right() - shape.left() < SIDE && shape.bottom() - shape.top() < SIDE;
    }

    private static long pack(CellSet shape) {
        int[] rows = shape.atOrigin().rows(SIDE);
        long cells = 0;
        for (int y = 0; y < SIDE; y++) {
            cells |= (long) rows[y] << (SIDE * y);
        }
        return cells;
    }
}
