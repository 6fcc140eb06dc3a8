package dev.lockstep.life.engine.sparse.cpu;

import java.util.List;

/**
 * The window of a tile at an edge of the grid, as runs of cells from wherever the edges lead.
 *
 * @param sources the tiles that the runs come from. A cell's neighbours have it for a neighbour, so these are also the
 *     tiles that a change here can wake.
 * @param rows how many of the tile's rows are on the grid
 * @param onGrid for each row of the window, the cells that are on the grid
 */
@SuppressWarnings("ArrayRecordComponent") // A rim is never compared.
record EdgeWindow(List<Tile.Place> sources, List<Run> runs, int rows, long[] onGrid, boolean edgesAreDead) {
    /** Cells of a row of one of the sources, and where they go in the window. */
    record Run(int source, int fromX, int fromY, int length, int toX, int toY) {
        /** What one takes, with its place in the list. */
        static final int BYTES = 40;
    }

    long bytes() {
        return (long) runs.size() * Run.BYTES + (long) onGrid.length * Long.BYTES;
    }
}
