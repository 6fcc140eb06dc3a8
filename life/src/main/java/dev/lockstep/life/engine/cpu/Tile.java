package dev.lockstep.life.engine.cpu;

import dev.lockstep.life.engine.dense.BitRows;
import dev.lockstep.life.engine.dense.Edges;
import java.util.Arrays;

/**
 * One thread's copy of a piece of the board, small enough to stay in its cache for several generations.
 *
 * <p>The copy has a halo: a word on either side, and as many rows above and below as there will be generations. Each
 * generation spoils one more cell of it. A generation overwrites the one before, one row up and one vector to the left,
 * where the old cells are no longer needed; that halves the cache that a tile takes.
 */
final class Tile {
    /** The rows that a kernel walks before it moves right. Their cache lines must stay in L1 until it comes back. */
    private static final int WALK_ROWS = 96;

    private static final int MAX_LANES = 8;

    /** The piece of the board that a tile is to produce. */
    record Area(int top, int rows, int firstWord, int words) {}

    private final Kernels kernels;
    private final int planes;
    private final int maxDepth;
    private final int pitch;
    private final long[] words;

    /** The index of the first halo word of the first row that is still good. */
    private int origin;

    Tile(Kernels kernels, int planes, int maxRows, int maxDepth) {
        this.kernels = kernels;
        this.planes = planes;
        this.maxDepth = maxDepth;
        this.pitch = pitch(planes);
        this.words = new long[start() + (maxRows + 2 * maxDepth) * planes * pitch];
    }

    /**
     * The words from one plane of a row to the next, which kernels have built in. It is an odd number of cache lines,
     * so that a column spreads over all of a cache's sets.
     */
    static int pitch(int planes) {
        return (planes <= 2 ? 13 : 7) * MAX_LANES;
    }

    /** The widest area. A row also holds its halo, and a spare vector that the row below moves into. */
    static int maxWords(int planes) {
        return pitch(planes) - 2 - MAX_LANES;
    }

    private int vectors(int ownWords) {
        return Math.ceilDiv(ownWords + 2, kernels.lanes());
    }

    private int start() {
        return (maxDepth + 1) * kernels.lanes();
    }

    /** Writes to {@code to} what an area will be as many generations on as {@code from} reaches. */
    void advance(Unfolded from, BitRows to, Area area, int phase) {
        int depth = from.reach();
        origin = start();
        for (int row = 0; row < area.rows + 2 * depth; row++) {
            for (int plane = 0; plane < planes; plane++) {
                from.read(area.top - depth + row, plane, area.firstWord - 1, area.words + 2, words, index(row, plane));
            }
        }
        for (int generation = 0; generation < depth; generation++) {
            int halo = depth - 1 - generation;
            ColumnKernel kernel = kernels.byPhase()
                    .get((phase + generation) % kernels.byPhase().size());
            step(kernel, area.rows + 2 * halo, vectors(area.words));
            if (from.edges().areDead() && halo > 0) {
                killOutside(from.edges(), area, halo, to.lastWordMask());
            }
        }
        boolean last = area.firstWord + area.words == BitRows.words(from.edges().width());
        for (int row = 0; row < area.rows; row++) {
            for (int plane = 0; plane < planes; plane++) {
                words[index(row, plane) + area.words] &= last ? to.lastWordMask() : -1;
                to.write(area.top + row, plane, area.firstWord, words, index(row, plane) + 1, area.words);
            }
        }
    }

    private void step(ColumnKernel kernel, int rows, int vectors) {
        int lanes = kernels.lanes();
        int walk = Math.ceilDiv(rows, Math.ceilDiv(rows * planes, WALK_ROWS));
        for (int row = 0; row < rows; row += walk) {
            int count = Math.min(walk, rows - row);
            int first = index(row, 0);
            for (int from = first; from < first + vectors * lanes; from += lanes) {
                kernel.step(words, from, count);
            }
        }
        origin -= lanes;
    }

    /** Clears the cells just outside a board with dead edges, where the last generation may have given birth. */
    private void killOutside(Edges edges, Area area, int halo, long lastWordMask) {
        int rows = area.rows + 2 * halo;
        for (int y : new int[] {-1, edges.height()}) {
            int row = y - area.top + halo;
            if (row >= 0 && row < rows) {
                Arrays.fill(words, index(row, 0), index(row + 1, 0), 0);
            }
        }
        // The board's last word may be this tile's own, or its halo.
        int lastWord = BitRows.words(edges.width()) - area.firstWord;
        for (int at = origin; at < index(rows, 0); at += pitch) {
            if (area.firstWord == 0) {
                words[at] = 0;
            }
            if (lastWord <= area.words + 1) {
                words[at + lastWord] &= lastWordMask;
                words[at + lastWord + 1] = 0;
            }
        }
    }

    private int index(int row, int plane) {
        return origin + (row * planes + plane) * pitch;
    }
}
