package dev.lockstep.life.engine.dense.gpu;

import static dev.lockstep.life.engine.dense.gpu.BoardLayout.LANES;
import static dev.lockstep.life.engine.dense.gpu.BoardLayout.SLABS;

import java.util.ArrayList;
import java.util.List;

/**
 * How {@code register-tiles.cu} cuts a board into tiles. Every tiling gives the same cells.
 *
 * @param words how many words of a row a lane holds
 * @param rows how many rows of words a warp holds
 * @param warps the warps in a block
 * @param halo the most generations in a pass, which is an even number, and no more than the board's width
 */
public record RegisterTiling(int words, int rows, int warps, int halo) {
    /** The bits of a row of a tile that come from one stored row, as {@code register-tiles.cu} describes. */
    record Source(int storedRow, int rotation, int mask) {}

    int slabRows() {
        return rows * warps;
    }

    /** The slabs of halo at the top of a tile, and at its bottom. */
    int haloSlabs() {
        return Math.ceilDiv(halo, slabRows());
    }

    /** The height of a tile without its halo, in cells. */
    int ownRows() {
        return (SLABS - 2 * haloSlabs()) * slabRows();
    }

    int ownColumns() {
        return LANES * words - 2 * halo;
    }

    int tilesAcross(BoardLayout layout) {
        return Math.ceilDiv(layout.width(), ownColumns());
    }

    int tilesDown(BoardLayout layout) {
        return Math.ceilDiv(layout.height(), ownRows());
    }

    int storedRows(BoardLayout layout) {
        return tilesDown(layout) * slabRows();
    }

    /** The words in a stored row of one plane. */
    int pitch(BoardLayout layout) {
        return tilesAcross(layout) * ownColumns() + 2 * halo;
    }

    /** The size of the board in this tiling's layout. */
    long bytes(BoardLayout layout) {
        return (long) storedRows(layout) * layout.planes() * pitch(layout) * Integer.BYTES;
    }

    int sharedBytes(int planes) {
        return warps * 2 * planes * words * LANES * Integer.BYTES;
    }

    /** Where the cells of one of the {@link #storedRows} come from, as far as a pass needs them. */
    List<Source> sources(BoardLayout layout, int storedRow, boolean deadEdges) {
        int top = storedRow / slabRows() * ownRows();
        int bottom = Math.min(layout.height(), top + ownRows());
        var sources = new ArrayList<Source>();
        for (int slab = 0; slab < SLABS; slab++) {
            int y = top + (slab - haloSlabs()) * slabRows() + storedRow % slabRows();
            int onBoard = Math.floorMod(y, layout.height());
            if (y >= top - halo && y < bottom + halo && (onBoard == y || !deadEdges)) {
                int inTile = onBoard % ownRows();
                int from = onBoard / ownRows() * slabRows() + inTile % slabRows();
                int rotation = Math.floorMod(slab - haloSlabs() - inTile / slabRows(), SLABS);
                Source last = sources.isEmpty() ? null : sources.getLast();
                boolean continues = last != null && last.storedRow == from && last.rotation == rotation;
                sources.add(new Source(from, rotation, (continues ? sources.removeLast().mask : 0) | 1 << slab));
            }
        }
        return sources;
    }
}
