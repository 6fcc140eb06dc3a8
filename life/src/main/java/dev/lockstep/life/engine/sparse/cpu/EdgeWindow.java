package dev.lockstep.life.engine.sparse.cpu;

import java.util.List;

/**
 * Says how to fill the window of a tile at an edge of the grid: with runs of cells from wherever the edges lead.
 *
 * @param sources the tiles that the runs come from. Being neighbours is mutual, so these are also the tiles that a
 *     change in this tile can wake.
 * @param onGrid for each row of the window, a mask of the cells that are on the grid
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record EdgeWindow(List<Tile.Position> sources, List<Run> runs, long[] onGrid, boolean edgesAreDead) {
    /** Consecutive cells of a row of one of the sources, and where they go in the window. */
    record Run(int source, int fromX, int fromY, int length, int toX, int toY) {
        /** The memory of a run, including its entry in the list. */
        static final int BYTES = 40;
    }

    long bytes() {
        return (long) runs.size() * Run.BYTES + (long) onGrid.length * Long.BYTES;
    }
}
