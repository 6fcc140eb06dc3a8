package dev.lockstep.life.engine.sparse.cpu;

import static dev.lockstep.life.engine.sparse.cpu.Tile.HALO;
import static dev.lockstep.life.engine.sparse.cpu.Tile.SIDE;
import static dev.lockstep.life.engine.sparse.cpu.Tile.STRIPES;

/**
 * Sets of a tile's stripes, as bit masks with the top stripe in bit 0.
 *
 * <p>A <em>footprint</em> tells where some cells of a tile lie, such as those that have changed. It is three sets, a byte
 * each: the stripes with such cells in the western neighbour's halo, anywhere, and in the eastern neighbour's halo.
 */
final class Stripes {
    static final int ALL = (1 << STRIPES) - 1;

    /** A set times this is a footprint that has the set in each of its bytes. */
    static final int EACH_BYTE = 0x010101;

    private static final long WEST_COLUMNS = (1L << HALO) - 1;
    private static final long EAST_COLUMNS = WEST_COLUMNS << (SIDE - HALO);

    private Stripes() {}

    static int range(int first, int count) {
        return ((1 << count) - 1) << first;
    }

    static int first(int stripes) {
        return Integer.numberOfTrailingZeros(stripes);
    }

    /** The number of stripes from the first of a set to its last. */
    static int span(int stripes) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(stripes) - first(stripes);
    }

    /** The footprint of some columns of one stripe. */
    static int footprint(int stripe, long columns) {
        int sides = any(columns & WEST_COLUMNS) | any(columns) << Byte.SIZE | any(columns & EAST_COLUMNS) << 16;
        return sides << stripe;
    }

    /** The footprint of a tile's cells that are not in state 0, within a range of its stripes. */
    static int occupied(long[] cells, int first, int count) {
        int footprint = 0;
        for (int stripe = first; stripe < first + count; stripe++) {
            long columns = 0;
            for (int i = stripe * HALO; i < cells.length; i += SIDE) {
                columns |= cells[i] | cells[i + 1] | cells[i + 2] | cells[i + 3];
                columns |= cells[i + 4] | cells[i + 5] | cells[i + 6] | cells[i + 7];
            }
            footprint |= footprint(stripe, columns);
        }
        return footprint;
    }

    /** Returns 1 if any column is set, and else 0. It avoids a branch, which the processor could not predict. */
    private static int any(long columns) {
        return (int) (-columns >>> (Long.SIZE - 1));
    }
}
