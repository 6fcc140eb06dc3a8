package dev.lockstep.life.census.board;

import java.util.Arrays;

/**
 * The blocks of a board that differ between its two copies. They are read and written as <em>squares</em> of 8×8 blocks, which
 * are words with a byte for each row. Each page has such a square, for the blocks that start in it.
 */
final class ChangedBlocks {
    /** The first block of each row of a square. */
    static final long FIRST_COLUMN = 0x0101010101010101L;

    /** The search for the top changed block looks at no more pages than this, so that it is quick on a large board. */
    private static final int MAX_PAGES_SEARCHED = 8;

    private final Pages pages;
    private final int[] around = new int[4];

    /** The square of each page. Blocks are added after any page is made, which makes room here. */
    private long[] squares = {};

    /** The pages that have changed blocks, in no order. Some may have none any longer. */
    private int[] listed = {};

    private int count;
    private int topColumn;
    private int topRow;

    ChangedBlocks(Pages pages) {
        this.pages = pages;
    }

    void clear() {
        for (int i = 0; i < count; i++) {
            squares[listed[i]] = 0;
        }
        count = 0;
    }

    boolean isEmpty() {
        return count == 0;
    }

    /** The square whose first block is (column, row). */
    long read(int column, int row) {
        return read(column, row, 0);
    }

    /**
     * Reads a square, and unmarks the blocks of it that are under a mask. After that, nothing may be added until
     * {@link #findTop} has returned false.
     */
    long take(int column, int row, long mask) {
        return read(column, row, mask) & mask;
    }

    private long read(int column, int row, long unmarked) {
        int x = column >> 3;
        int y = row >> 3;
        long north = takeRow(pages.find(x, y), pages.find(x + 1, y), column & 7, unmarked << (row << 3));
        long south =
                takeRow(pages.find(x, y + 1), pages.find(x + 1, y + 1), column & 7, unmarked >>> ~(row << 3) >>> 1);
        return north >>> (row << 3) | south << ~(row << 3) << 1;
    }

    private long takeRow(int west, int east, int shift, long unmarked) {
        long blocks = join(squares[west], squares[east], shift);
        squares[west] &= ~westPart(unmarked, shift);
        squares[east] &= ~eastPart(unmarked, shift);
        return blocks;
    }

    private static long join(long west, long east, int shift) {
        long fromWest = FIRST_COLUMN * (0xFF >> shift);
        return (west >>> shift & fromWest) | (east << (Byte.SIZE - shift) & ~fromWest);
    }

    /** Marks the blocks of a square as changed. */
    void add(int column, int row, long blocks) {
        pages.makeFour(column >> 3, row >> 3, around);
        add(column, row, blocks, around);
    }

    /** The same, given the four pages that the square lies in. */
    void add(int column, int row, long blocks, int[] four) {
        if (squares.length < pages.capacity()) {
            squares = Arrays.copyOf(squares, pages.capacity());
            listed = Arrays.copyOf(listed, pages.capacity());
        }
        long north = blocks << (row << 3);
        long south = blocks >>> ~(row << 3) >>> 1;
        add(four[0], westPart(north, column & 7));
        add(four[1], eastPart(north, column & 7));
        add(four[2], westPart(south, column & 7));
        add(four[3], eastPart(south, column & 7));
    }

    private void add(int page, long blocks) {
        long before = squares[page];
        squares[page] = before | blocks;
        listed[count] = page;
        // This counts a page that had no changes and gets some, without a branch that the processor would mispredict.
        count += (int) (((blocks | -blocks) & ~(before | -before)) >>> (Long.SIZE - 1));
    }

    private static long westPart(long blocks, int shift) {
        return (blocks & FIRST_COLUMN * (0xFF >> shift)) << shift;
    }

    private static long eastPart(long blocks, int shift) {
        return (blocks & ~(FIRST_COLUMN * (0xFF >> shift))) >>> (Byte.SIZE - shift);
    }

    /** Looks for a changed block as near to the top as it can find quickly. Returns false if there is none. */
    boolean findTop() {
        long best = Long.MAX_VALUE;
        for (int i = count - 1; i >= 0 && i >= count - MAX_PAGES_SEARCHED; i--) {
            int page = listed[i];
            if (squares[page] == 0) {
                listed[i] = listed[--count];
            } else {
                int first = Long.numberOfTrailingZeros(squares[page]);
                long row = (long) Byte.SIZE * pages.row(page) + (first >> 3);
                best = Math.min(best, (row << Integer.SIZE) + (long) Byte.SIZE * pages.column(page) + (first & 7));
            }
        }
        topColumn = (int) best;
        topRow = (int) ((best - topColumn) >> Integer.SIZE);
        return count > 0;
    }

    int topColumn() {
        return topColumn;
    }

    int topRow() {
        return topRow;
    }

    /** A byte with a bit for each column of a square that has a block. */
    static int columnsOf(long blocks) {
        long columns = blocks | blocks >>> Integer.SIZE;
        columns |= columns >>> Short.SIZE;
        return (int) (columns | columns >>> Byte.SIZE) & 0xFF;
    }

    /** A byte with a bit for each block of a row in which some of 64 cells are set. */
    static long blocksOf(long cells) {
        long tops = (((cells & 0x7F7F7F7F7F7F7F7FL) + 0x7F7F7F7F7F7F7F7FL) | cells) & 0x8080808080808080L;
        return (tops * 0x0002040810204081L) >>> 56;
    }
}
