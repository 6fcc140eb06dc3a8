package dev.lockstep.life.engine.sparse.cpu;

import static dev.lockstep.life.engine.sparse.cpu.Tile.HALO;
import static dev.lockstep.life.engine.sparse.cpu.Tile.SIDE;
import static dev.lockstep.life.kernel.cpu.Windows.PITCH;

/**
 * Copies a stripe of eight rows from tiles into a window, and back.
 *
 * <p>This takes as long as the stepping does. The eight rows are written out, because the JIT does not unroll so short
 * a loop, and would then check the array bounds for every row.
 */
final class StripeCopy {
    private StripeCopy() {}

    /** Copies a stripe into a window, with the halo from the tiles to its west and east. */
    static void join(long[] west, long[] own, long[] east, int from, long[] window, int to) {
        window[to] = joined(west, own, east, from);
        window[to + PITCH] = joined(west, own, east, from + 1);
        window[to + 2 * PITCH] = joined(west, own, east, from + 2);
        window[to + 3 * PITCH] = joined(west, own, east, from + 3);
        window[to + 4 * PITCH] = joined(west, own, east, from + 4);
        window[to + 5 * PITCH] = joined(west, own, east, from + 5);
        window[to + 6 * PITCH] = joined(west, own, east, from + 6);
        window[to + 7 * PITCH] = joined(west, own, east, from + 7);
    }

    private static long joined(long[] west, long[] own, long[] east, int row) {
        return west[row] >>> (SIDE - HALO) | own[row] << HALO | east[row] << (SIDE + HALO);
    }

    /** Overwrites a stripe of a tile's next copy from a window, and returns the columns that differ from the current copy. */
    static long take(long[] window, int from, long[] current, long[] next, int to) {
        return put(current, next, to, window[from])
                | put(current, next, to + 1, window[from + PITCH])
                | put(current, next, to + 2, window[from + 2 * PITCH])
                | put(current, next, to + 3, window[from + 3 * PITCH])
                | put(current, next, to + 4, window[from + 4 * PITCH])
                | put(current, next, to + 5, window[from + 5 * PITCH])
                | put(current, next, to + 6, window[from + 6 * PITCH])
                | put(current, next, to + 7, window[from + 7 * PITCH]);
    }

    private static long put(long[] current, long[] next, int row, long withHalo) {
        long cells = withHalo << HALO >>> (2 * HALO);
        next[row] = cells;
        return current[row] ^ cells;
    }
}
