package dev.lockstep.life.census.board;

import dev.lockstep.life.analysis.CellSet;
import dev.lockstep.life.analysis.MovingBox;
import dev.lockstep.life.analysis.ObjectSeparator;
import dev.lockstep.life.analysis.Orbit;
import dev.lockstep.life.analysis.RunningPattern;
import dev.lockstep.life.analysis.SumRule;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The small spaceships that a census has met so far. The CPU's and the GPU's boards remove these while nothing is near
 * them. Knowing a spaceship saves time, and changes no result. Only rules with two states and range 1 have any. Any thread may use it.
 */
public final class KnownSpaceships {
    /** Every phase of a listed spaceship fits a square of this side. It is packed into a long, with row y in byte y. */
    public static final int SIDE = 8;

    /** The maximum side of a {@link Phase#zone}. */
    public static final int MAX_ZONE = 32;

    public static final int MAX_PHASES = 256;

    /**
     * How far a zone reaches beyond a ship. Other cells spread one cell in a generation, and affect the ship from two
     * cells away.
     */
    private static final int MARGIN = RunningPattern.CHECK_INTERVAL + 1;

    /**
     * A spaceship in one phase, with the top-left corner of its bounding box at (0, 0).
     *
     * @param next the index of its phase one check interval later, when that corner is at (dx, dy)
     * @param zone the area in which any other live cell could affect it within an interval
     */
    public record Phase(long cells, int next, int dx, int dy, Zone zone, MovingBox movingBox) {}

    /** A rectangle of cells. */
    public record Zone(int left, int top, int width, int height) {}

    private final SumRule rule;

    private volatile List<Phase> phases = List.of();

    public KnownSpaceships(SumRule rule) {
        this.rule = rule;
    }

    /** The phases of all known spaceships. The list only grows, so an index stays valid. */
    public List<Phase> phases() {
        return phases;
    }

    Phase phase(int index) {
        return phases.get(index);
    }

    @Nullable
    Phase find(long cells) {
        List<Phase> known = phases;
        for (int i = 0; i < known.size(); i++) {
            if (known.get(i).cells == cells) {
                return known.get(i);
            }
        }
        return null;
    }

    /** Adds a closed orbit with no preperiod, if it is a single small spaceship. Flotillas are too various to list. */
    public void learn(Orbit orbit) {
        if (orbit.moves()
                && rule.isLifeLike()
                && phases.size() + orbit.period() <= MAX_PHASES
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
            Orbit own = Orbit.closed(shape, rule);
            Zone zone = zone(own);
            if (!fits(shape) || Math.max(zone.width, zone.height) > MAX_ZONE || find(pack(shape)) != null) {
                return;
            }
            CellSet later = own.at(RunningPattern.CHECK_INTERVAL);
            int next = first + (t + RunningPattern.CHECK_INTERVAL) % orbit.period();
            more.add(new Phase(pack(shape), next, later.left(), later.top(), zone, own.movingBox()));
        }
        if (more.size() <= MAX_PHASES) {
            phases = List.copyOf(more);
        }
    }

    private static Zone zone(Orbit orbit) {
        var swept = new CellSet.Builder(SIDE * SIDE);
        for (int t = 0; t < RunningPattern.CHECK_INTERVAL; t++) {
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
