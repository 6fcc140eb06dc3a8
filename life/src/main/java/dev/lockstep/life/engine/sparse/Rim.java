package dev.lockstep.life.engine.sparse;

import java.util.List;

/**
 * The window of a tile at an edge of the grid, as runs of cells from wherever the edges lead.
 *
 * @param sources the tiles that the runs come from. A cell's neighbours have it for a neighbour, so these are also the
 *     tiles that a change here can wake.
 * @param columns the mask of the tile's columns that are on the grid
 * @param rows how many of its rows are
 * @param fence if the edges are dead, the cells of each row of the window that are on the grid; else empty
 */
@SuppressWarnings("ArrayRecordComponent") // A rim is never compared.
record Rim(List<Tile.Place> sources, List<Run> runs, long columns, int rows, long[] fence) {
    /** Cells of a row of one of the sources, and where they go in the window. */
    record Run(int source, int fromX, int fromY, int length, int toX, int toY) {
        /** What one takes, with its place in the list. */
        static final int BYTES = 40;
    }

    long bytes() {
        return (long) runs.size() * Run.BYTES + (long) fence.length * Long.BYTES;
    }
}
