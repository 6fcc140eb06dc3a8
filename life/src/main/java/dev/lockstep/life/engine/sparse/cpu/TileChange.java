package dev.lockstep.life.engine.sparse.cpu;

/**
 * The outcome of a pass for one tile: its next cells, and the stripes in which they differ. Instances are reused from
 * pass to pass.
 */
final class TileChange {
    private static final long WEST_EDGE = (1L << SparseTile.HALO) - 1;
    private static final long EAST_EDGE = WEST_EDGE << (SparseTile.SIDE - SparseTile.HALO);

    long[] cells;

    /** The stripes that differ anywhere. */
    int stripes;

    /** The stripes that differ within the halo of the tile to the west. */
    int westStripes;

    int eastStripes;

    TileChange(int planes) {
        cells = new long[planes * SparseTile.SIDE];
    }

    void clear() {
        stripes = 0;
        westStripes = 0;
        eastStripes = 0;
    }

    /** Records the columns in which a stripe differs, which may be none. */
    void add(int stripe, long columns) {
        stripes |= any(columns) << stripe;
        westStripes |= any(columns & WEST_EDGE) << stripe;
        eastStripes |= any(columns & EAST_EDGE) << stripe;
    }

    /** Records a difference wherever a tile has a cell. */
    void addOccupied(long[] tile) {
        for (int i = 0; i < tile.length; i++) {
            add(i / SparseTile.HALO % SparseTile.STRIPES, tile[i]);
        }
    }

    /** Returns 1 if any column is set, and else 0. It avoids a branch, which the processor could not predict. */
    private static int any(long columns) {
        return (int) (-columns >>> (Long.SIZE - 1));
    }
}
