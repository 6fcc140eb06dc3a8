package dev.lockstep.life.engine.sparse;

/** What a pass makes of one tile: its next cells, and the rows in which they differ. It is used again and again. */
final class Change {
    private static final long WEST_EDGE = (1L << Tile.HALO) - 1;
    private static final long EAST_EDGE = WEST_EDGE << (Tile.SIDE - Tile.HALO);

    long[] cells;

    /** The rows that differ anywhere. */
    long rows;

    /** The rows that differ where the window of the tile to the west sees them. */
    long westRows;

    long eastRows;

    Change(int planes) {
        cells = new long[planes * Tile.SIDE];
    }

    /** Finds the rows, of a range, in which some plane of {@code differences} has a bit. */
    void measure(long[] differences, int first, int end) {
        long any = 0;
        long west = 0;
        long east = 0;
        for (int y = end - 1; y >= first; y--) {
            long bits = differences[y];
            any = any << 1 | -bits >>> 63;
            west = west << 1 | -(bits & WEST_EDGE) >>> 63;
            east = east << 1 | -(bits & EAST_EDGE) >>> 63;
        }
        rows = any << first;
        westRows = west << first;
        eastRows = east << first;
    }
}
