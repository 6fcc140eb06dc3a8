package dev.lockstep.life.rule;

import java.util.Arrays;
import java.util.function.IntBinaryOperator;
import org.jspecify.annotations.Nullable;

/** The neighbourhood of a {@link RangeCount}: a weight for each cell of a square. A cell of weight 0 is no neighbour. */
public final class Weights {
    /** The longest range, as in Golly. */
    public static final int MAX_RANGE = 500;

    private final int range;

    /** The square's rows, from the top. */
    private final int[][] rows;

    /**
     * Tabulates a neighbourhood.
     *
     * @param weight gives the weight of the cell at (dx, dy) from the centre, which may be negative. The y axis points down.
     */
    public Weights(int range, IntBinaryOperator weight) {
        if (range < 1 || range > MAX_RANGE) {
            throw new IllegalArgumentException("a range is from 1 to " + MAX_RANGE + ", not " + range);
        }
        this.range = range;
        rows = new int[2 * range + 1][2 * range + 1];
        for (int dy = -range; dy <= range; dy++) {
            for (int dx = -range; dx <= range; dx++) {
                rows[range + dy][range + dx] = weight.applyAsInt(dx, dy);
            }
        }
    }

    /** How far the square reaches from its centre. */
    public int range() {
        return range;
    }

    /** The weight of the cell at an offset from the centre. It is 0 outside the square. */
    public int at(int dx, int dy) {
        return Math.abs(dx) > range || Math.abs(dy) > range ? 0 : rows[range + dy][range + dx];
    }

    /** The sum of the weights that are above 0. */
    public int positiveTotal() {
        return total(1);
    }

    /** The sum of the weights that are below 0. */
    public int negativeTotal() {
        return total(-1);
    }

    private int total(int sign) {
        int total = 0;
        for (int[] row : rows) {
            for (int weight : row) {
                total = Math.addExact(total, Integer.signum(weight) == sign ? weight : 0);
            }
        }
        return total;
    }

    /** Whether the neighbourhood is unchanged when it is turned or mirrored in this way. */
    boolean has(Symmetry symmetry) {
        return equals(new Weights(range, (dx, dy) -> at(symmetry.x(dx, dy), symmetry.y(dx, dy))));
    }

    Weights upsideDown() {
        return new Weights(range, (dx, dy) -> at(dx, -dy));
    }

    /** Adds up each weight times the value of the state of its cell, around {@code cells[y][x]}. */
    int sumAround(int[][] cells, int x, int y, int[] stateValues) {
        int sum = 0;
        for (int row = 0; row < rows.length; row++) {
            int[] weights = rows[row];
            int[] states = cells[y - range + row];
            for (int column = 0; column < weights.length; column++) {
                sum += weights[column] * stateValues[states[x - range + column]];
            }
        }
        return sum;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Weights weights && Arrays.deepEquals(rows, weights.rows);
    }

    @Override
    public int hashCode() {
        return Arrays.deepHashCode(rows);
    }
}
