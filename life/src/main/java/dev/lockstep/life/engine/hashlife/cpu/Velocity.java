package dev.lockstep.life.engine.hashlife.cpu;

import java.util.List;

/**
 * How far a stream of spaceships moves in {@link #PERIOD} generations. Only the velocities of Life's small spaceships
 * are known: c/4 diagonally and c/2 orthogonally. Nothing assumes that a rule has such ships.
 *
 * <p>Two opposite velocities make an <em>axis</em>, which is named by the one that counts as forward. A <em>lane</em>
 * is a line of cells along an axis.
 */
enum Velocity {
    SOUTH_EAST(2, 2),
    SOUTH_WEST(-2, 2),
    EAST(4, 0),
    SOUTH(0, 4),
    NORTH_WEST(-2, -2),
    NORTH_EAST(2, -2),
    WEST(-4, 0),
    NORTH(0, -4);

    static final int PERIOD = 8;

    /** The velocities. The first half are the forward ones, and the second half are their opposites. */
    static final List<Velocity> ALL = List.of(values());

    static final List<Velocity> AXES = ALL.subList(0, ALL.size() / 2);

    final int dx;
    final int dy;

    Velocity(int dx, int dy) {
        this.dx = dx;
        this.dy = dy;
    }

    /** This velocity's position in {@link #ALL}. */
    @SuppressWarnings("EnumOrdinal") // It is never stored outside a run.
    int index() {
        return ordinal();
    }

    Velocity opposite() {
        return ALL.get((index() + AXES.size()) % ALL.size());
    }

    /** The number of the lane on which a cell lies. Opposite velocities number their lanes alike. */
    int lane(int x, int y) {
        return dx == 0 ? x : dy == 0 ? y : dx == dy ? x - y : x + y;
    }

    /** The most by which the lanes of two cells in a square of 3×3 can differ. */
    int neighbourhoodLanes() {
        return dx == 0 || dy == 0 ? 2 : 4;
    }
}
