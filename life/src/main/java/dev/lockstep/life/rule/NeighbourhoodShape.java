package dev.lockstep.life.rule;

import java.util.Arrays;
import java.util.Optional;

/** The neighbourhoods of higher-range rules that are named by one character after the N. */
enum NeighbourhoodShape {
    MOORE('M'),
    VON_NEUMANN('N'),
    CIRCULAR('C'),
    EUCLIDEAN('2'),
    CHECKERBOARD('B'),
    ALIGNED_CHECKERBOARD('D'),
    CROSS('+'),
    SALTIRE('X'),
    STAR('*'),
    HASH('#'),
    HEXAGONAL('H'),
    ASTERISK('A'),
    TRIPOD('3'),
    TRIANGULAR('L'),
    GAUSSIAN('G');

    private static final int MAX_GAUSSIAN_RANGE = 50;

    final char symbol;

    NeighbourhoodShape(char symbol) {
        this.symbol = symbol;
    }

    static Optional<NeighbourhoodShape> of(char symbol) {
        return Arrays.stream(values()).filter(shape -> shape.symbol == symbol).findFirst();
    }

    /** The longest range that Golly allows. */
    int maxRange() {
        return this == GAUSSIAN ? MAX_GAUSSIAN_RANGE : Weights.MAX_RANGE / reach(1);
    }

    /** How many columns the neighbourhood reaches to each side. A triangle is half as wide as a column of squares. */
    int reach(int range) {
        return this == TRIANGULAR ? 2 * range : range;
    }

    /**
     * The weight of the cell at an offset within the {@link #reach}. Only the Gaussian neighbourhood weighs its centre. The
     * triangular one is that of a cell whose x + y is even.
     */
    int weight(int range, int dx, int dy) {
        if (this == GAUSSIAN) {
            return (range + 1 - Math.abs(dx)) * (range + 1 - Math.abs(dy));
        }
        return (dx != 0 || dy != 0) && contains(range, dx, dy) ? 1 : 0;
    }

    private boolean contains(int range, int dx, int dy) {
        int across = Math.abs(dx);
        int down = Math.abs(dy);
        return switch (this) {
            case MOORE, GAUSSIAN -> true;
            case VON_NEUMANN -> across + down <= range;
            case CIRCULAR -> dx * dx + dy * dy <= range * range + range;
            case EUCLIDEAN -> dx * dx + dy * dy <= range * range;
            case CHECKERBOARD -> (across + down) % 2 == 1;
            case ALIGNED_CHECKERBOARD -> (across + down) % 2 == 0;
            case CROSS -> dx == 0 || dy == 0;
            case SALTIRE -> across == down;
            case STAR -> dx == 0 || dy == 0 || across == down;
            case HASH -> across == 1 || down == 1;
            case HEXAGONAL -> Math.abs(dx - dy) <= range;
            case ASTERISK -> dx == 0 || dy == 0 || dx == dy;
            case TRIPOD -> (dx == 0 && dy < 0) || (dy == 0 && dx < 0) || (dx == dy && dy > 0);
            case TRIANGULAR -> down <= range && across + down <= 2 * range + (dy < 0 ? 1 : 0);
        };
    }
}
