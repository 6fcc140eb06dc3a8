package dev.lockstep.life.engine.sparse.cpu;

import dev.lockstep.life.kernel.cpu.Windows;
import org.jspecify.annotations.Nullable;

/** A square of cells. Its rows are grouped into stripes as high as the halo, and a set of stripes is a bit mask. */
final class SparseTile {
    /** The width of the halo, which is how far a change may spread in one pass. */
    static final int HALO = 8;

    static final int SIDE = Windows.SIDE - 2 * HALO;

    static final int STRIPES = SIDE / HALO;
    static final int ALL_STRIPES = (1 << STRIPES) - 1;
    static final long ALL_COLUMNS = (1L << SIDE) - 1;

    /** The index of a tile itself in its {@link #neighbours}. */
    static final int SELF = 4;

    /** The memory of a tile apart from its cells: the object, its links and its entry in the map. */
    static final int OVERHEAD_BYTES = 256;

    /** The column and row of a tile. */
    record Position(long column, long row) {
        /** The default hash of a record collides too often on neighbouring positions. */
        @Override
        public int hashCode() {
            return Long.hashCode(column * 0x9E3779B97F4A7C15L + row * 0xC2B2AE3D27D4EB4FL);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Position position && column == position.column && row == position.row;
        }

        Position neighbour(int index) {
            return new Position(column + index % 3 - 1, row + index / 3 - 1);
        }
    }

    final Position position;

    /** The 3×3 tiles centred on this one, row by row. Those that do not exist are null. */
    final @Nullable SparseTile[] neighbours = new SparseTile[9];

    /** How its window is filled, or null if the window does not reach past an edge of the grid. */
    final @Nullable EdgeWindow edgeWindow;

    /** The rows of each plane in turn, with column x in bit x. */
    long[] cells;

    /** The stripes that the next pass may change. If there are any, the tile is on the list of awake tiles. */
    int awakeStripes;

    SparseTile(Position position, @Nullable EdgeWindow edgeWindow, int planes) {
        this.position = position;
        this.edgeWindow = edgeWindow;
        cells = new long[planes * SIDE];
    }

    boolean isEmpty() {
        for (long row : cells) {
            if (row != 0) {
                return false;
            }
        }
        return true;
    }
}
