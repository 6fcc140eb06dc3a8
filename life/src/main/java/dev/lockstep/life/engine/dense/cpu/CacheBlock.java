package dev.lockstep.life.engine.dense.cpu;

import dev.lockstep.life.engine.UnfoldedGrid;
import dev.lockstep.life.engine.dense.BitRows;
import dev.lockstep.life.kernel.cpu.ColumnKernel;
import dev.lockstep.life.kernel.cpu.ColumnKernels;
import java.util.Arrays;

/**
 * One thread's copy of a block of the board, small enough to stay in its cache for several generations.
 *
 * <p>The copy has a halo: one word on either side, and above and below as many rows for each generation as the rule's
 * range. There is a shortcut under a rule of range 1, for a block of whole rows whose ends are dead or joined to each
 * other. Such a block does not step the side words, but sets the two cells that matter in each row before each
 * generation.
 *
 * <p>Each generation overwrites the one before. It is written one vector to the left and as many rows up as the rule's
 * range, where the old cells are no longer needed. That halves the cache that a block takes.
 */
final class CacheBlock implements BlockStepper {
    /**
     * The rows that a kernel walks down before it moves right. Their cache lines must still be in L1 for the next
     * column.
     */
    private static final int WALK_ROWS = 96;

    /** The part of the board whose next cells a block computes, without the halo. */
    record Area(int top, int rows, int firstWord, int words) {}

    private final ColumnKernels kernels;
    private final UnfoldedGrid unfolded;
    private final int planes;
    private final int range;
    private final int pitch;
    private final int start;
    private final long[] words;
    private final boolean wholeRows;

    /** The index of the left halo word of the first row that is still valid. */
    private int origin;

    CacheBlock(ColumnKernels kernels, UnfoldedGrid unfolded, int planes, CacheBlocking blocking) {
        this.kernels = kernels;
        this.unfolded = unfolded;
        this.planes = planes;
        this.range = blocking.range();
        this.pitch = pitch(planes);
        this.start = (blocking.halo() + 1) * kernels.lanes();
        this.words = new long[start + size(planes, blocking)];
        this.wholeRows = blocking.hasWholeRows(unfolded);
    }

    /** The number of words that the largest block takes, with its halo. */
    static int size(int planes, CacheBlocking blocking) {
        return (blocking.rows() + 2 * blocking.halo()) * planes * pitch(planes);
    }

    /** The distance in words from one plane of a row to the next. */
    static int pitch(int planes) {
        return ColumnKernel.WordLayout.BOARD.planePitch(planes);
    }

    /**
     * The width of the widest area, in words. A row also holds its halo, and a spare vector that the row below moves
     * into.
     */
    static int maxWords(int planes) {
        return pitch(planes) - 2 - ColumnKernel.MAX_LANES;
    }

    @Override
    public void advance(UnfoldedBoard from, BitRows to, Area area, int phase) {
        int reach = from.reach();
        int side = wholeRows ? 0 : 1;
        origin = start;
        for (int row = 0; row < area.rows + 2 * reach; row++) {
            for (int plane = 0; plane < planes; plane++) {
                int y = area.top - reach + row;
                from.read(y, plane, area.firstWord - side, area.words + 2 * side, words, index(row, plane) + 1 - side);
            }
        }
        for (int generation = 0; generation < reach / range; generation++) {
            int halo = reach - range * (generation + 1);
            ColumnKernel kernel = kernels.byPhase()
                    .get((phase + generation) % kernels.byPhase().size());
            step(kernel, area.rows + 2 * halo, 1 - side, area.words + 2 * side);
            if (unfolded.hasDeadEdges() && halo > 0) {
                clearOutside(area, halo, to.lastWordMask());
            }
        }
        boolean last = area.firstWord + area.words == BitRows.words(unfolded.width());
        for (int row = 0; row < area.rows; row++) {
            for (int plane = 0; plane < planes; plane++) {
                words[index(row, plane) + area.words] &= last ? to.lastWordMask() : -1;
                to.write(area.top + row, plane, area.firstWord, words, index(row, plane) + 1, area.words);
            }
        }
    }

    private void step(ColumnKernel kernel, int rows, int firstWord, int wordCount) {
        int lanes = kernels.lanes();
        int walk = Math.ceilDiv(rows, Math.ceilDiv(rows * planes, WALK_ROWS));
        for (int row = 0; row < rows; row += walk) {
            int count = Math.min(walk, rows - row);
            if (wholeRows) {
                setEnds(index(row, 0), index(row + count + 2, 0), wordCount);
            }
            int first = index(row, 0) + firstWord;
            for (int from = first; from < first + wordCount; from += lanes) {
                kernel.step(words, from, count);
            }
        }
        origin -= lanes;
    }

    /** Sets the cell before the first column and the cell after the last, in the whole rows between two indexes. */
    private void setEnds(int from, int to, int wordCount) {
        long joined = unfolded.hasDeadEdges() ? 0 : -1;
        int lastBits = unfolded.width() % Long.SIZE;
        int afterWord = unfolded.width() / Long.SIZE + 1;
        long kept = (1L << lastBits) - 1;
        for (int at = from; at < to; at += pitch) {
            long first = words[at + 1] & joined;
            words[at] = (words[at + wordCount] << -lastBits) & joined;
            words[at + afterWord] = (words[at + afterWord] & kept) | first << lastBits;
        }
    }

    /** Clears the cells just outside a board with dead edges, where the last generation may have given birth. */
    private void clearOutside(Area area, int halo, long lastWordMask) {
        int rows = area.rows + 2 * halo;
        for (int i = -range; i < range; i++) {
            int row = (i < 0 ? i : unfolded.height() + i) - area.top + halo;
            if (row >= 0 && row < rows) {
                Arrays.fill(words, index(row, 0), index(row + 1, 0), 0);
            }
        }
        // The board's last word may be this block's own, or its halo.
        int lastWord = BitRows.words(unfolded.width()) - area.firstWord;
        for (int at = origin; at < index(rows, 0) && !wholeRows; at += pitch) {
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
