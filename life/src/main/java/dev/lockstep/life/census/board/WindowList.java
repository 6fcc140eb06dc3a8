package dev.lockstep.life.census.board;

import java.util.Arrays;
/**
 * The windows of one pass, which cover all changed blocks of a board.
 *
 * <p>In a pass, a change spreads by a distance that is called the halo, and computing the cells that it reaches needs as many
 * more. So a window has a margin of twice the halo around the blocks that it covers. With a halo of 6, those are up to 5×5.
 */
final class WindowList {
    static final int BLOCK = 8;

    /** How far a block starts from a multiple of 8. */
    static final int BLOCK_OFFSET = 4;

    /** A window is stored as its first column and row, in blocks, and its height in stripes of 8 rows. */
    private static final int FIELDS = 3;

    /** How many whole blocks lie in the margin. */
    private final int marginBlocks;

    private final int coveredSide;

    /** The blocks that a window can cover, as a square of {@link ChangedBlocks} that starts at the first of them. */
    private final long covered;

    private int[] windows = new int[16 * FIELDS];
    private int count;

    /** Makes a list for passes in which a change spreads at most this far, which may be up to 14 cells. */
    WindowList(int spread) {
        marginBlocks = Math.max(1, Math.ceilDiv(2 * spread - BLOCK_OFFSET, BLOCK));
        coveredSide = BLOCK - 1 - 2 * marginBlocks;
        covered = ChangedBlocks.FIRST_COLUMN * ((1 << coveredSide) - 1) & ((1L << (BLOCK * coveredSide)) - 1);
    }

    /** How many cells on each side of a window are no longer correct after a pass. */
    int halo() {
        return (BLOCK * marginBlocks + BLOCK_OFFSET) / 2;
    }

    /** Takes all changes, and covers them from the top down. Each window starts as far to the left as the changes below its top reach. */
    void cover(ChangedBlocks changes) {
        count = 0;
        long band = (1L << (BLOCK * coveredSide)) - 1;
        while (changes.findTop()) {
            int row = changes.topRow();
            int from = changes.topColumn() - (coveredSide - 1);
            int column = from + Integer.numberOfTrailingZeros(ChangedBlocks.columnsOf(changes.read(from, row) & band));
            long blocks = changes.take(column, row, covered);
            int rows = BLOCK - Long.numberOfLeadingZeros(blocks) / BLOCK;
            add(column - marginBlocks, row - marginBlocks, rows + 2 * marginBlocks + 1);
        }
    }

    private void add(int column, int row, int stripes) {
        if (FIELDS * count == windows.length) {
            windows = Arrays.copyOf(windows, 2 * windows.length);
        }
        int at = FIELDS * count++;
        windows[at] = column;
        windows[at + 1] = row;
        windows[at + 2] = stripes;
    }

    int count() {
        return count;
    }

    /** A window starts at cell (8 · column, 8 · row). Its changes are a square that starts at block (column, row). */
    int column(int window) {
        return windows[FIELDS * window];
    }

    int row(int window) {
        return windows[FIELDS * window + 1];
    }

    int stripes(int window) {
        return windows[FIELDS * window + 2];
    }
}
