package dev.lockstep.life.census.board;

import dev.lockstep.life.analysis.CellSet;
import dev.lockstep.life.kernel.x86.PagedWindowFunction;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * The cells of an unbounded board, in pages of 64×64 that are made when they are first needed. Each page has two copies of each
 * bit plane, with a word for each row. Page 0 stands for all pages that do not exist, and stays empty.
 */
final class Pages {
    static final int SIDE = Long.SIZE;

    /** The pages in a square of this side around the origin are found in an array, and all others in a map. */
    private static final int NEAR_SIDE = 256;

    private static final int FIRST_CAPACITY = 64;

    /** A board that has had more pages than this gives their memory back when it is cleared. */
    private static final int MAX_KEPT_CAPACITY = 2048;

    private final int planes;
    private final int[] near = new int[NEAR_SIDE * NEAR_SIDE];
    private final Map<Long, Integer> far = new HashMap<>();
    private final long[] rowsOfSquare = new long[Byte.SIZE];
    private long[] words = {};
    private int[] columns = {};
    private int[] rows = {};

    /** The population of each page, or -1 if it must be counted again. */
    private int[] populations = {};

    private int count = 1;

    Pages(int planes) {
        this.planes = planes;
        resize(FIRST_CAPACITY);
    }

    private void resize(int capacity) {
        words = Arrays.copyOf(words, start(capacity));
        PagedWindowFunction.writeHeader(words);
        columns = Arrays.copyOf(columns, capacity);
        rows = Arrays.copyOf(rows, capacity);
        populations = Arrays.copyOf(populations, capacity);
    }

    void clear() {
        for (int page = 1; page < count; page++) {
            if (isNear(columns[page], rows[page])) {
                near[nearIndex(columns[page], rows[page])] = 0;
            }
        }
        far.clear();
        Arrays.fill(words, start(1), start(count), 0);
        count = 1;
        if (capacity() > MAX_KEPT_CAPACITY) {
            resize(FIRST_CAPACITY);
        }
    }

    /** The number after the last page. */
    int count() {
        return count;
    }

    /** Whether a page had no cells when it was last counted, and has not been written since. */
    boolean isKnownEmpty(int page) {
        return populations[page] == 0;
    }

    int planes() {
        return planes;
    }

    /** Every page's number is below this. */
    int capacity() {
        return columns.length;
    }

    /** The array that holds all pages. Making a page may replace it. */
    long[] words() {
        return words;
    }

    /** The index at which a page starts. */
    int start(int page) {
        return PagedWindowFunction.HEADER_WORDS + page * 2 * planes * SIDE;
    }

    int start(int page, int copy, int plane) {
        return start(page) + (copy * planes + plane) * SIDE;
    }

    int column(int page) {
        return columns[page];
    }

    int row(int page) {
        return rows[page];
    }

    private static boolean isNear(int column, int row) {
        return (((column + NEAR_SIDE / 2) | (row + NEAR_SIDE / 2)) & -NEAR_SIDE) == 0;
    }

    private static int nearIndex(int column, int row) {
        return (row + NEAR_SIDE / 2) * NEAR_SIDE + column + NEAR_SIDE / 2;
    }

    /** The number of the page whose first cell is (64 · column, 64 · row), or 0 if there is none. */
    int find(int column, int row) {
        return isNear(column, row) ? near[nearIndex(column, row)] : findFar(column, row);
    }

    /** Each page has its own key, and the keys along any line have different hash codes. */
    private static long farKey(int column, int row) {
        return column * 0x1_9E37_79B1L + row;
    }

    private int findFar(int column, int row) {
        return far.getOrDefault(farKey(column, row), 0);
    }

    /** As {@link #find}, but makes the page if need be. */
    private int make(int column, int row) {
        int page = find(column, row);
        return page != 0 ? page : add(column, row);
    }

    /** Makes a page and those to its east, south and south-east, and puts their numbers into an array in that order. */
    void makeFour(int column, int row, int[] four) {
        four[0] = make(column, row);
        four[1] = make(column + 1, row);
        four[2] = make(column, row + 1);
        four[3] = make(column + 1, row + 1);
    }

    private int add(int column, int row) {
        if (count == capacity()) {
            resize(2 * count);
        }
        columns[count] = column;
        rows[count] = row;
        populations[count] = 0;
        if (isNear(column, row)) {
            near[nearIndex(column, row)] = count;
        } else {
            far.put(farKey(column, row), count);
        }
        return count++;
    }

    /** Notes that a page is written through {@link #words}. */
    void touch(int page) {
        populations[page] = -1;
    }

    /** Copies 64 cells from (x, y) on, for each of some rows, to every {@code pitch}th place of an array. */
    void read(int copy, int plane, int x, int y, int height, long[] to, int at, int pitch) {
        for (int row = 0; row < height; ) {
            int west = start(find(x >> 6, (y + row) >> 6), copy, plane);
            int east = start(find((x >> 6) + 1, (y + row) >> 6), copy, plane);
            for (int inPage = (y + row) & (SIDE - 1); inPage < SIDE && row < height; inPage++, row++) {
                to[at + row * pitch] = words[west + inPage] >>> x | words[east + inPage] << ~x << 1;
            }
        }
    }

    /** The OR of 64 cells from (x, y) on in each of some rows of the first plane. */
    long columns(int copy, int x, int y, int height) {
        long west = 0;
        long east = 0;
        for (int from = y, end = y + height; from < end; from = (from | (SIDE - 1)) + 1) {
            int inWest = start(find(x >> 6, from >> 6), copy, 0);
            int inEast = start(find((x >> 6) + 1, from >> 6), copy, 0);
            for (int row = from & (SIDE - 1), last = Math.min(SIDE, row + end - from); row < last; row++) {
                west |= words[inWest + row];
                east |= words[inEast + row];
            }
        }
        return west >>> x | east << ~x << 1;
    }

    /** The 8×8 cells from (x, y) on in the first plane, with a byte for each row. */
    long square(int copy, int x, int y) {
        long cells = 0;
        if (isInOnePage(x, y)) {
            int at = start(find(x >> 6, y >> 6), copy, 0) + (y & (SIDE - 1));
            for (int row = 0; row < Byte.SIZE; row++) {
                cells |= (words[at + row] >>> x & 0xFF) << (Byte.SIZE * row);
            }
            return cells;
        }
        read(copy, 0, x, y, Byte.SIZE, rowsOfSquare, 0, 1);
        for (int row = 0; row < Byte.SIZE; row++) {
            cells |= (rowsOfSquare[row] & 0xFF) << (Byte.SIZE * row);
        }
        return cells;
    }

    private static boolean isInOnePage(int x, int y) {
        return Math.max(x & (SIDE - 1), y & (SIDE - 1)) <= SIDE - Byte.SIZE;
    }

    /** Toggles the cells of such a square, whose pages must exist. It does not {@link #touch} them. */
    void flipSquare(int copy, int x, int y, long cells) {
        if (isInOnePage(x, y)) {
            int at = start(find(x >> 6, y >> 6), copy, 0) + (y & (SIDE - 1));
            for (int row = 0; row < Byte.SIZE; row++) {
                words[at + row] ^= (cells >>> (Byte.SIZE * row) & 0xFF) << x;
            }
            return;
        }
        for (long rest = cells; rest != 0; rest &= rest - 1) {
            int cellX = x + (Long.numberOfTrailingZeros(rest) & 7);
            int cellY = y + (Long.numberOfTrailingZeros(rest) >> 3);
            words[start(find(cellX >> 6, cellY >> 6), copy, 0) + (cellY & (SIDE - 1))] ^= 1L << cellX;
        }
    }

    /** Replaces the cells under a mask in some rows, with those that {@link #read} would have put into an array. */
    void write(int copy, int plane, int x, int y, int height, long[] from, int at, int pitch, long mask) {
        for (int row = 0; row < height; ) {
            int west = startToWrite(x >> 6, (y + row) >> 6, copy, plane);
            int east = startToWrite((x >> 6) + 1, (y + row) >> 6, copy, plane);
            for (int inPage = (y + row) & (SIDE - 1); inPage < SIDE && row < height; inPage++, row++) {
                long cells = from[at + row * pitch];
                words[west + inPage] ^= (words[west + inPage] ^ cells << x) & mask << x;
                words[east + inPage] ^= (words[east + inPage] ^ cells >>> ~x >>> 1) & mask >>> ~x >>> 1;
            }
        }
    }

    private int startToWrite(int column, int row, int copy, int plane) {
        int page = make(column, row);
        touch(page);
        return start(page, copy, plane);
    }

    /** Sets a cell that is empty. */
    void set(int copy, int x, int y, int state) {
        int at = startToWrite(x >> 6, y >> 6, copy, 0) + (y & (SIDE - 1));
        for (int bits = state; bits != 0; bits >>= 1, at += SIDE) {
            words[at] |= (bits & 1L) << x;
        }
    }

    /** The number of cells that are not in state 0. A page that has not been written must be the same in both copies. */
    long population(int copy) {
        long population = 0;
        for (int page = 1; page < count; page++) {
            if (populations[page] < 0) {
                populations[page] = planes == 1 ? countBits(start(page, copy, 0)) : countCells(start(page, copy, 0));
            }
            population += populations[page];
        }
        return population;
    }

    private int countBits(int from) {
        int bits = 0;
        for (int row = 0; row < SIDE; row++) {
            bits += Long.bitCount(words[from + row]);
        }
        return bits;
    }

    private int countCells(int from) {
        int cells = 0;
        for (int row = 0; row < SIDE; row++) {
            long any = 0;
            for (int plane = 0; plane < planes; plane++) {
                any |= words[from + plane * SIDE + row];
            }
            cells += Long.bitCount(any);
        }
        return cells;
    }

    void addTo(CellSet.Builder builder, int copy) {
        for (int page = 1; page < count; page++) {
            for (int plane = 0; plane < planes && !isKnownEmpty(page); plane++) {
                int from = start(page, copy, plane);
                for (int row = 0; row < SIDE; row++) {
                    builder.addRow(words[from + row], SIDE * columns[page], SIDE * rows[page] + row, 1 << plane);
                }
            }
        }
    }
}
