package dev.lockstep.life.rule;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * A truth table that says whether a cell is alive in the next generation, for each of the 512 ways in which it and its
 * eight neighbours can be alive.
 *
 * <p>A neighbourhood is numbered as in a MAP rule, by adding up these values for its live cells:
 *
 * <pre>
 * 256 128  64
 *  32  16   8
 *   4   2   1
 * </pre>
 */
public final class NeighbourhoodTable {
    public static final int SIZE = 512;
    public static final int CENTRE = 16;
    public static final int FULL = SIZE - 1;

    private final long[] bits = new long[SIZE / Long.SIZE];

    public NeighbourhoodTable(IntPredicate lives) {
        for (int neighbourhood = 0; neighbourhood < SIZE; neighbourhood++) {
            if (lives.test(neighbourhood)) {
                bits[neighbourhood >>> 6] |= 1L << neighbourhood;
            }
        }
    }

    public boolean lives(int neighbourhood) {
        return (bits[neighbourhood >>> 6] >>> neighbourhood & 1) != 0;
    }

    /** Returns the bit for the cell at an offset from the centre, where dx and dy are -1, 0 or 1. */
    public static int bit(int dx, int dy) {
        return 1 << (4 - dx - 3 * dy);
    }

    /** Returns a neighbourhood after it has been turned or mirrored. */
    public static int transform(int neighbourhood, Symmetry symmetry) {
        int result = 0;
        for (int dy = -1; dy <= 1; dy++) {
            for (int dx = -1; dx <= 1; dx++) {
                if ((neighbourhood & bit(dx, dy)) != 0) {
                    result |= bit(symmetry.x(dx, dy), symmetry.y(dx, dy));
                }
            }
        }
        return result;
    }

    /** Returns whether the table is unchanged when its neighbourhoods are turned or mirrored in this way. */
    public boolean has(Symmetry symmetry) {
        return equals(new NeighbourhoodTable(neighbourhood -> lives(transform(neighbourhood, symmetry))));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof NeighbourhoodTable table && Arrays.equals(bits, table.bits);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(bits);
    }

    /** Returns the bits in hexadecimal, which identifies the table in cache keys. */
    @Override
    public String toString() {
        var text = new StringBuilder();
        for (long word : bits) {
            text.append(HexFormat.of().toHexDigits(word));
        }
        return text.toString();
    }
}
