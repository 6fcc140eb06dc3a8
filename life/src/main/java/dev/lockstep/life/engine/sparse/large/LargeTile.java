package dev.lockstep.life.engine.sparse.large;

import org.jspecify.annotations.Nullable;

/** What the host knows of a tile. Its cells are in a {@link LargeTileStore}. */
final class LargeTile {
    /** The column and row of a tile. */
    record Key(long column, long row) {
        /** The default hash of a record collides too often on neighbouring tiles. */
        @Override
        public int hashCode() {
            return Long.hashCode(column * 0x9E3779B97F4A7C15L + row);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key key && column == key.column && row == key.row;
        }
    }

    final Key key;

    /** Its number in the store. */
    final int slot;

    /** The cells that the next pass must step. If there are any, the tile is on the list of awake tiles. */
    TileArea awake = TileArea.NONE;

    /** The cells in which the copy that a pass writes has changed. The store adds to it. */
    TileArea changed = TileArea.NONE;

    /** Whether it has been found to hold cells, and has slept ever since. */
    boolean knownToBeOccupied;

    LargeTile(Key key, int slot) {
        this.key = key;
        this.slot = slot;
    }
}
