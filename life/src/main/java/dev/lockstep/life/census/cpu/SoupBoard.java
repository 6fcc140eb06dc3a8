package dev.lockstep.life.census.cpu;

import dev.lockstep.life.analysis.CellSet;
import dev.lockstep.life.analysis.RunningPattern;
import dev.lockstep.life.kernel.cpu.Windows;
import java.util.Arrays;

/**
 * The board of one soup. It has two copies of the cells, now and one check interval earlier, and a bit for each block
 * of 8×8 cells that differs between the two.
 *
 * <p>Block (c, r) starts at cell (8c + 4, 8r). A window covers the changes in up to 5×5 blocks. In an interval those
 * can spread 6 cells, and computing those cells needs 6 more. So the window is 40 + 2 · 12 = 64 cells wide, and starts
 * on a byte. Cells that no window covers are the same in both copies, and stay so.
 */
final class SoupBoard {
    private static final int BLOCK = 8;
    private static final int BLOCK_OFFSET = 4;
    private static final int BLOCKS_PER_WINDOW = 5;
    private static final int HALO = RunningPattern.CHECK_INTERVAL;

    /** A mask of the columns of a window that are still correct after an interval. */
    private static final long INNER = (1L << (Long.SIZE - HALO)) - (1L << HALO);

    private static final int FIRST_SIDE = 2048;
    private static final int MAX_SIDE = 8192;

    /** No read or write goes this far beyond the cells in use. */
    private static final int MARGIN = 96;

    /**
     * A window is stored as four ints: the column and row of its first block, its height in blocks, and the column of a
     * changed block in its first row.
     */
    private static final int FIELDS = 4;

    private int side = FIRST_SIDE;
    private BitSquare now = BitSquare.of(side);
    private BitSquare other = BitSquare.of(side);
    private BitSquare changes = BitSquare.of(side / BLOCK);
    private int population;
    private int otherPopulation;
    private int[] windows = new int[16 * FIELDS];
    private int windowCount;
    private int firstChangedRow = Integer.MAX_VALUE;
    private int lastChangedRow = Integer.MIN_VALUE;

    // The box of all cells that have ever been written.
    private int left;
    private int top;
    private int right;
    private int bottom;

    /** Empties the board. */
    void clear() {
        if (side > FIRST_SIDE) {
            resize(FIRST_SIDE);
        } else {
            now.clear(left, top, right, bottom);
            other.clear(left, top, right, bottom);
            changes.clear(column(left), firstChangedRow, column(right), lastChangedRow);
        }
        left = top = right = bottom = population = otherPopulation = windowCount = 0;
        firstChangedRow = Integer.MAX_VALUE;
        lastChangedRow = Integer.MIN_VALUE;
    }

    private void resize(int otherSide) {
        side = otherSide;
        now = now.resized(side);
        other = other.resized(side);
        changes = changes.resized(side / BLOCK);
    }

    private static int column(int x) {
        return (x - BLOCK_OFFSET) >> 3;
    }

    /**
     * Takes a rectangle of cells into use, and enlarges the board if need be. Returns false if it lies outside the
     * largest board.
     */
    boolean use(int x, int y, int width, int height) {
        int reach = Math.max(Math.max(-x, -y), Math.max(x + width, y + height)) + MARGIN;
        if (reach > side / 2) {
            if (reach > MAX_SIDE / 2) {
                return false;
            }
            resize(4 * Integer.highestOneBit(reach - 1));
        }
        left = Math.min(left, x);
        top = Math.min(top, y);
        right = Math.max(right, x + width - 1);
        bottom = Math.max(bottom, y + height - 1);
        return true;
    }

    /** Flips up to 32 cells of a row, which must be {@linkplain #use in use}. */
    void flip(int x, int y, long cells) {
        if (cells != 0) {
            population += Long.bitCount(cells) - 2 * Long.bitCount(now.row(x, y) & cells);
            now.flip(x, y, cells);
            mark(column(x), y >> 3, cells << ((x - BLOCK_OFFSET) & 7));
        }
    }

    /** Marks up to eight blocks of a row as changed, one for each byte that is not 0. */
    private void mark(int column, int row, long bytes) {
        long tops = (((bytes & 0x7F7F7F7F7F7F7F7FL) + 0x7F7F7F7F7F7F7F7FL) | bytes) & 0x8080808080808080L;
        changes.set(column, row, (tops * 0x0002040810204081L) >>> 56);
        firstChangedRow = Math.min(firstChangedRow, row);
        lastChangedRow = Math.max(lastChangedRow, row);
    }

    boolean isQuiet() {
        return firstChangedRow > lastChangedRow;
    }

    /** Covers the changes with windows, from the top down. Returns false if they would leave the largest board. */
    boolean placeWindows() {
        windowCount = 0;
        for (int row = firstChangedRow; row <= lastChangedRow; row++) {
            for (int from = column(left) & -Byte.SIZE; from <= column(right); from += Long.SIZE) {
                for (long changed = changes.row(from, row); changed != 0; changed = changes.row(from, row)) {
                    placeWindow(from + Long.numberOfTrailingZeros(changed), row);
                }
            }
        }
        firstChangedRow = Integer.MAX_VALUE;
        lastChangedRow = Integer.MIN_VALUE;
        for (int window = 0; window < windowCount; window++) {
            if (!use(x(window) + HALO, y(window) + HALO, Long.SIZE - 2 * HALO, height(window) - 2 * HALO)) {
                return false;
            }
        }
        return true;
    }

    /**
     * Places a window over a changed block of the top changed row, and as far to the left as the changes below it
     * reach.
     */
    private void placeWindow(int changed, int row) {
        int from = changed - (BLOCKS_PER_WINDOW - 1);
        long band = 0;
        for (int i = 0; i < BLOCKS_PER_WINDOW; i++) {
            band |= changes.row(from, row + i);
        }
        int column = from + Long.numberOfTrailingZeros(band);
        int rows = 0;
        for (int i = 0; i < BLOCKS_PER_WINDOW; i++) {
            long taken = changes.row(column, row + i) & ((1 << BLOCKS_PER_WINDOW) - 1);
            changes.flip(column, row + i, taken);
            rows = taken == 0 ? rows : i + 1;
        }
        if (FIELDS * windowCount == windows.length) {
            windows = Arrays.copyOf(windows, 2 * windows.length);
        }
        int at = FIELDS * windowCount++;
        windows[at] = column;
        windows[at + 1] = row;
        windows[at + 2] = rows;
        windows[at + 3] = changed;
    }

    int windows() {
        return windowCount;
    }

    private int x(int window) {
        return BLOCK * windows[FIELDS * window] + BLOCK_OFFSET - 2 * HALO;
    }

    private int y(int window) {
        return BLOCK * windows[FIELDS * window + 1] - 2 * HALO;
    }

    int height(int window) {
        return BLOCK * windows[FIELDS * window + 2] + 4 * HALO;
    }

    /** The left edge of the changed block that a window was placed for. */
    int anchorX(int window) {
        return BLOCK * windows[FIELDS * window + 3] + BLOCK_OFFSET;
    }

    int anchorY(int window) {
        return BLOCK * windows[FIELDS * window + 1];
    }

    /** Copies a window into a lane of {@link Windows}. */
    void read(int window, long[] words, int lane) {
        byte[] cells = now.bytes;
        int pitch = now.pitch;
        int at = now.index(x(window), y(window));
        for (int row = 0, height = height(window); row < height; row++, at += pitch) {
            words[row * Windows.PITCH + lane] = BitSquare.load(cells, at);
        }
    }

    /**
     * Copies a stepped window from its lane into the other copy of the cells, and marks the blocks that have changed.
     */
    void write(int window, long[] words, int lane) {
        int x = x(window);
        int y = y(window);
        int last = height(window) - HALO;
        // The window starts in the middle of a block.
        for (int row = HALO, end = 2 * HALO; row < last; row = end, end = Math.min(end + BLOCK, last)) {
            long changed = writeRows(now.index(x, y + row), words, row * Windows.PITCH + lane, end - row);
            if (changed != 0) {
                mark(column(x) + 1, (y + row) >> 3, changed >>> BLOCK_OFFSET);
            }
        }
    }

    /** Writes the inner columns of some rows of a window, and returns a mask of those that have changed. */
    private long writeRows(int index, long[] words, int from, int rows) {
        byte[] before = now.bytes;
        byte[] after = other.bytes;
        int pitch = now.pitch;
        int gain = 0;
        long changed = 0;
        for (int row = 0, at = index; row < rows; row++, at += pitch) {
            long made = words[from + row * Windows.PITCH];
            long old = BitSquare.load(after, at);
            long merged = old ^ ((old ^ made) & INNER);
            changed |= made ^ BitSquare.load(before, at);
            gain += Long.bitCount(merged) - Long.bitCount(old);
            BitSquare.store(after, at, merged);
        }
        otherPopulation += gain;
        return changed & INNER;
    }

    /** Makes the other copy the current one. This ends an interval, once all windows are written. */
    void swap() {
        BitSquare cells = now;
        now = other;
        other = cells;
        int count = population;
        population = otherPopulation;
        otherPopulation = count;
    }

    int population() {
        return population;
    }

    /** Reads at least 57 cells of a row from x on. The start must be within a window's width of the cells in use. */
    long row(int x, int y) {
        return now.row(x, y);
    }

    /** Whether nothing lives in a rectangle of up to 32×32, which may lie anywhere. */
    boolean isEmpty(int x, int y, int width, int height) {
        if (x > right || y > bottom || x + width <= left || y + height <= top) {
            return true;
        }
        long cells = 0;
        for (int row = 0, at = now.index(x, y); row < height; row++, at += now.pitch) {
            cells |= BitSquare.load(now.bytes, at);
        }
        return (cells >>> (x & 7) & ((1L << width) - 1)) == 0;
    }

    void addTo(CellSet.Builder builder) {
        for (int y = top; y <= bottom; y++) {
            for (int x = left & -Byte.SIZE; x <= right; x += Long.SIZE) {
                builder.addRow(now.row(x, y), x, y);
            }
        }
    }
}
