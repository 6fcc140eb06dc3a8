package dev.lockstep.life.engine.sparse.cpu;

/** What a pass makes of one tile: its next cells, and the bands in which they differ. It is used again and again. */
final class TileChange {
    private static final long WEST_EDGE = (1L << Tile.HALO) - 1;
    private static final long EAST_EDGE = WEST_EDGE << (Tile.SIDE - Tile.HALO);

    long[] cells;

    /** The bands that differ anywhere. */
    int bands;

    /** The bands that differ where the window of the tile to the west sees them. */
    int westBands;

    int eastBands;

    TileChange(int planes) {
        cells = new long[planes * Tile.SIDE];
    }

    void clear() {
        bands = 0;
        westBands = 0;
        eastBands = 0;
    }

    /** Notes that a band differs in some columns, or in none. */
    void add(int band, long columns) {
        bands |= any(columns) << band;
        westBands |= any(columns & WEST_EDGE) << band;
        eastBands |= any(columns & EAST_EDGE) << band;
    }

    /** Notes a difference wherever a tile has a cell. */
    void addOccupied(long[] tile) {
        for (int i = 0; i < tile.length; i++) {
            add(i / Tile.HALO % Tile.BANDS, tile[i]);
        }
    }

    /** 1 or 0, without a branch that could not be predicted. */
    private static int any(long columns) {
        return (int) (-columns >>> (Long.SIZE - 1));
    }
}
