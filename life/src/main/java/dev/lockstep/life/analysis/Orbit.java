package dev.lockstep.life.analysis;

import dev.lockstep.life.rule.NeighbourhoodTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The generations of a shape on its own, as far as they have been traced. An orbit is <em>closed</em> once a shape has
 * come back, perhaps moved: it then has a lead, of generations that do not repeat, and a period.
 */
public final class Orbit {
    /** The most cells that are kept, over all generations. */
    static final long MOST_CELLS = 1 << 24;

    private record Phase(CellSet shape, long cellsSoFar) {}

    private final NeighbourhoodTable table;
    private final List<Phase> phases = new ArrayList<>();
    private Map<CellSet, Integer> seen = new HashMap<>();
    private int lead;
    private int period;
    private int dx;
    private int dy;
    private @Nullable MovingBox hull;
    private int left = Integer.MAX_VALUE;
    private int right = Integer.MIN_VALUE;

    /** The objects that the cycle is made of, once somebody has asked. */
    @Nullable
    List<String> objects;

    /** About how often a reader has met it lately. */
    long uses;

    Orbit(CellSet start, NeighbourhoodTable table) {
        this.table = table;
        add(start);
    }

    /** The closed orbit of a shape that is known to come back, within the size that an orbit may have. */
    public static Orbit closed(CellSet start, NeighbourhoodTable table) {
        var orbit = new Orbit(start, table);
        orbit.trace(Integer.MAX_VALUE);
        if (orbit.period == 0) {
            throw new IllegalStateException("a shape that should be periodic is not");
        }
        return orbit;
    }

    /** Traces up to a generation, or until the orbit is closed or has {@link #MOST_CELLS}. */
    void trace(int generation) {
        while (period == 0 && phases.size() <= generation && cells() < MOST_CELLS) {
            add(phases.getLast().shape.step(table));
        }
    }

    private void add(CellSet shape) {
        Integer earlier = seen.putIfAbsent(shape.atOrigin(), phases.size());
        if (earlier != null) {
            close(earlier, shape);
            return;
        }
        phases.add(new Phase(shape, cells() + shape.size()));
        left = Math.min(left, shape.left());
        right = Math.max(right, shape.right());
    }

    private void close(int first, CellSet again) {
        seen = Map.of();
        lead = first;
        period = phases.size() - first;
        dx = again.left() - phase(first).left();
        dy = again.top() - phase(first).top();
        double speedX = (double) dx / period;
        double speedY = (double) dy / period;
        double west = Double.MAX_VALUE;
        double north = Double.MAX_VALUE;
        double east = -Double.MAX_VALUE;
        double south = -Double.MAX_VALUE;
        for (int t = lead; t < lead + period; t++) {
            CellSet shape = phase(t);
            west = Math.min(west, shape.left() - speedX * t);
            north = Math.min(north, shape.top() - speedY * t);
            east = Math.max(east, shape.right() - speedX * t);
            south = Math.max(south, shape.bottom() - speedY * t);
        }
        hull = new MovingBox(west, north, east, south, speedX, speedY);
    }

    /** How many cells are kept. */
    long cells() {
        return phases.isEmpty() ? 0 : phases.getLast().cellsSoFar;
    }

    /** How many cells it has up to a generation that has been traced, however much further it has been. */
    long cellsUpTo(int generation) {
        return phases.get(Math.min(generation, phases.size() - 1)).cellsSoFar;
    }

    boolean isClosedBy(int generation) {
        return period > 0 && lead + period <= generation;
    }

    int lead() {
        return lead;
    }

    public int period() {
        return period;
    }

    int dx() {
        return dx;
    }

    int dy() {
        return dy;
    }

    public boolean moves() {
        return dx != 0 || dy != 0;
    }

    /** The first column of any generation that is kept. */
    int left() {
        return left;
    }

    int right() {
        return right;
    }

    /** The hull of the cycle, at generation 0. */
    public MovingBox hull() {
        return Objects.requireNonNull(hull, "the orbit is open");
    }

    /** The cells at a generation. With no lead, that may be negative. */
    public CellSet at(long generation) {
        return phase(generation).moved(Math.toIntExact(laps(generation) * dx), Math.toIntExact(laps(generation) * dy));
    }

    /** As {@link #at}, but not yet moved by its {@link #laps}. */
    CellSet phase(long generation) {
        return phases.get((int) (generation - laps(generation) * period)).shape;
    }

    /** How many whole periods lie between the first cycle and a generation. */
    long laps(long generation) {
        return period == 0 || (generation >= 0 && generation < lead) ? 0 : Math.floorDiv(generation - lead, period);
    }
}
