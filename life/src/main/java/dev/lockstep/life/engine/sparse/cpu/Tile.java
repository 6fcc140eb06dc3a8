package dev.lockstep.life.engine.sparse.cpu;

import dev.lockstep.life.kernel.cpu.Windows;
import org.jspecify.annotations.Nullable;

/** A square of cells. Its rows lie in bands as high as the halo, and a set of bands is a mask. */
final class Tile {
    /** The cells of each neighbour that a window holds, which is how far a change may spread in one pass. */
    static final int HALO = 8;

    static final int SIDE = Windows.SIDE - 2 * HALO;

    static final int BANDS = SIDE / HALO;
    static final int ALL_BANDS = (1 << BANDS) - 1;
    static final long ALL_COLUMNS = (1L << SIDE) - 1;

    /** Where a tile itself is among the 3×3 that are {@link #around} it. */
    static final int SELF = 4;

    /** What a tile takes beside its cells: itself, its links and its entry in the map. */
    static final int OVERHEAD_BYTES = 256;

    /** The column and row of a tile. */
    record Place(long column, long row) {
        /** A record's own hash gives neighbouring places too few different values. */
        @Override
        public int hashCode() {
            return Long.hashCode(column * 0x9E3779B97F4A7C15L + row * 0xC2B2AE3D27D4EB4FL);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Place place && column == place.column && row == place.row;
        }

        Place beside(int index) {
            return new Place(column + index % 3 - 1, row + index / 3 - 1);
        }
    }

    final Place place;

    /** This tile and those of its neighbours that exist, row by row. */
    final @Nullable Tile[] around = new Tile[9];

    /** How its window is filled, if that reaches past an edge of the grid. */
    final @Nullable EdgeWindow rim;

    /** Plane after plane of rows, with column x in bit x. */
    long[] cells;

    /** The bands that the next pass may change. If there are any, the tile is on the list of those awake. */
    int restless;

    Tile(Place place, @Nullable EdgeWindow rim, int planes) {
        this.place = place;
        this.rim = rim;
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
