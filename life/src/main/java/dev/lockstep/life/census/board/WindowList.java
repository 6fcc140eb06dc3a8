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

    // The changes that the first window of the next pass covers, or 0, and the block at which they start.
    private long followed;
    private int followedColumn;
    private int followedRow;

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
        if (followed != 0) {
            add(followedColumn, followedRow, followed);
            followed = 0;
        }
        long band = (1L << (BLOCK * coveredSide)) - 1;
        while (changes.findTop()) {
            int row = changes.topRow();
            int from = changes.topColumn() - (coveredSide - 1);
            int column = from + Integer.numberOfTrailingZeros(ChangedBlocks.columnsOf(changes.read(from, row) & band));
            add(column, row, changes.take(column, row, covered));
        }
    }

    /**
     * Takes the changes of a pass's only window, if one window can cover them again, and returns whether it has. That saves
     * marking them on the board and searching for them.
     */
    boolean follow(long blocks) {
        if (count > 1 || blocks == 0) {
            return false;
        }
        int left = Integer.numberOfTrailingZeros(ChangedBlocks.columnsOf(blocks));
        int top = Long.numberOfTrailingZeros(blocks) / BLOCK;
        long atCorner = blocks >>> (BLOCK * top + left);
        followed = (atCorner & ~covered) == 0 ? atCorner : 0;
        followedColumn = column(0) + left;
        followedRow = row(0) + top;
        return isFollowing();
    }

    boolean isFollowing() {
        return followed != 0;
    }

    void clear() {
        followed = 0;
    }

    /** Adds a window that covers the blocks of a square. */
    private void add(int column, int row, long blocks) {
        if (FIELDS * count == windows.length) {
            windows = Arrays.copyOf(windows, 2 * windows.length);
        }
        int at = FIELDS * count++;
        windows[at] = column - marginBlocks;
        windows[at + 1] = row - marginBlocks;
        windows[at + 2] = BLOCK - Long.numberOfLeadingZeros(blocks) / BLOCK + 2 * marginBlocks + 1;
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
