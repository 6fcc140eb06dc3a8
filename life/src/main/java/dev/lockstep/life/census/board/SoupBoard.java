package dev.lockstep.life.census.board;

import static dev.lockstep.life.census.board.WindowList.BLOCK;
import static dev.lockstep.life.census.board.WindowList.BLOCK_OFFSET;

import dev.lockstep.life.analysis.CellSet;
import dev.lockstep.life.analysis.RunningPattern;
import dev.lockstep.life.analysis.SumRule;
import dev.lockstep.life.kernel.cpu.PagedWindowKernels;
import dev.lockstep.life.kernel.x86.PagedWindowFunction;
import org.jspecify.annotations.Nullable;

/** The cells of one soup, without its removed spaceships. Cells that no window covers are the same in both copies, and stay so. */
final class SoupBoard {
    private final PagedWindowKernels kernels;
    private final int generationsPerPass;
    private final Pages pages;
    private final ChangedBlocks changes;
    private final WindowList windows;
    private final WindowCopies copies;
    private final int[] fourPages = new int[4];
    private final int[] pageStarts = new int[4];
    private final long[] rows = new long[KnownSpaceships.MAX_ZONE];

    /** For each window of the last pass, the square of blocks that it changed. */
    private long[] changesOfWindows = {};

    /** The copy that has the current generation. */
    private int now;

    // A box that has all cells. Its right and bottom are exclusive.
    private int left;
    private int top;
    private int right;
    private int bottom;

    SoupBoard(SumRule rule, PagedWindowKernels kernels) {
        this.kernels = kernels;
        generationsPerPass = Math.max(1, RunningPattern.CHECK_INTERVAL / rule.range());
        pages = new Pages(rule.transition().planes());
        changes = new ChangedBlocks(pages);
        windows = new WindowList(generationsPerPass * rule.range());
        copies = new WindowCopies(pages, windows, kernels.general());
    }

    /** The number of generations in a pass, which divides the check interval. */
    int generationsPerPass() {
        return generationsPerPass;
    }

    /** Replaces all cells. */
    void load(CellSet cells) {
        changes.clear();
        windows.clear();
        pages.clear();
        left = cells.left();
        top = cells.top();
        right = cells.right() + 1;
        bottom = cells.bottom() + 1;
        boolean small = Math.max(right - left, bottom - top) <= (BLOCK - 1) * BLOCK;
        long blocks = 0;
        for (int i = 0; i < cells.size(); i++) {
            pages.set(now, cells.x(i), cells.y(i), cells.state(i));
            if (small) {
                blocks |= 1L << (BLOCK * (block(cells.y(i)) - block(top)) + block(cells.x(i)) - block(left));
            } else {
                changes.add(block(cells.x(i)), block(cells.y(i)), 1);
            }
        }
        changes.add(block(left), block(top), blocks);
    }

    private static int block(int cell) {
        return (cell - BLOCK_OFFSET) >> 3;
    }

    /** Toggles 8×8 cells of a two-state rule, given as a byte for each row. */
    void flip(int x, int y, long cells) {
        pages.makeFour(x >> 6, y >> 6, fourPages);
        for (int page : fourPages) {
            pages.touch(page);
        }
        pages.flipSquare(now, x, y, cells);
        // The cells lie in up to 2×2 blocks.
        long west = ChangedBlocks.FIRST_COLUMN * (0xFF >> ((x - BLOCK_OFFSET) & 7));
        long north = -1L >>> (BLOCK * ((y - BLOCK_OFFSET) & 7));
        long blocks = any(cells & north & west)
                | any(cells & north & ~west) << 1
                | any(cells & ~north & west) << BLOCK
                | any(cells & ~north & ~west) << (BLOCK + 1);
        changes.add(block(x), block(y), blocks);
        include(x, y, BLOCK, BLOCK);
    }

    private static long any(long bits) {
        return (bits | -bits) >>> (Long.SIZE - 1);
    }

    private void include(int x, int y, int width, int height) {
        left = Math.min(left, x);
        top = Math.min(top, y);
        right = Math.max(right, x + width);
        bottom = Math.max(bottom, y + height);
    }

    boolean isQuiet() {
        return changes.isEmpty() && !windows.isFollowing();
    }

    /** Steps one pass. If there is an envelope, it gets each cell that is not empty in some generation of the pass. */
    void step(@Nullable Pages envelope) {
        windows.cover(changes);
        if (changesOfWindows.length < windows.count()) {
            changesOfWindows = new long[2 * windows.count()];
        }
        PagedWindowFunction machineCode = kernels.machineCode();
        if (machineCode == null || envelope != null) {
            copies.step(now, generationsPerPass, changesOfWindows, envelope);
            for (int window = 0; window < windows.count(); window++) {
                changes.add(windows.column(window), windows.row(window), changesOfWindows[window]);
                includeChanges(window);
            }
        } else {
            for (int window = 0; window < windows.count(); window++) {
                step(window, machineCode);
                includeChanges(window);
            }
        }
        now = 1 - now;
    }

    private void step(int window, PagedWindowFunction machineCode) {
        int column = windows.column(window);
        int row = windows.row(window);
        pages.makeFour(column >> 3, row >> 3, fourPages);
        for (int i = 0; i < 4; i++) {
            pages.touch(fourPages[i]);
            pageStarts[i] = pages.start(fourPages[i]);
        }
        long blocks = machineCode.step(pages.words(), pageStarts, column & 7, row & 7, windows.stripes(window), now);
        changesOfWindows[window] = blocks;
        if (!windows.follow(blocks)) {
            changes.add(column, row, blocks, fourPages);
        }
    }

    private void includeChanges(int window) {
        long blocks = changes(window);
        if (blocks != 0) {
            int columns = ChangedBlocks.columnsOf(blocks);
            left = Math.min(left, changesX(window) + BLOCK * Integer.numberOfTrailingZeros(columns));
            right = Math.max(right, changesX(window) + BLOCK * (Integer.SIZE - Integer.numberOfLeadingZeros(columns)));
            top = Math.min(top, changesY(window) + (Long.numberOfTrailingZeros(blocks) & -BLOCK));
            bottom = Math.max(bottom, changesY(window) + Long.SIZE - (Long.numberOfLeadingZeros(blocks) & -BLOCK));
        }
    }

    /** The number of windows in the last pass. */
    int windows() {
        return windows.count();
    }

    /** The square of blocks that a window changed, whose first cell is at ({@link #changesX}, {@link #changesY}). */
    long changes(int window) {
        return changesOfWindows[window];
    }

    int changesX(int window) {
        return BLOCK * windows.column(window) + BLOCK_OFFSET;
    }

    int changesY(int window) {
        return BLOCK * windows.row(window) + BLOCK_OFFSET;
    }

    long population() {
        return pages.population(now);
    }

    /** Reads 64 cells from x on for each of up to 32 rows, under a two-state rule. The next call overwrites them. */
    long[] read(int x, int y, int height) {
        pages.read(now, 0, x, y, height, rows, 0, 1);
        return rows;
    }

    /** How many cells lie between a rectangle and a box around all cells. It is negative if they overlap. */
    int distance(int x, int y, int width, int height) {
        return Math.max(Math.max(x - right, left - x - width), Math.max(y - bottom, top - y - height));
    }

    /** Whether nothing lives in a rectangle that is up to 64 cells wide, under a two-state rule. */
    boolean isEmpty(int x, int y, int width, int height) {
        return pages.columns(now, x, y, height) << -width == 0;
    }

    /** Visits the cells of a quiet board of a two-state rule in pieces. */
    void forEachPiece(RunningPattern.PieceVisitor visitor) {
        AshPieces.forEach(pages, now, visitor);
    }

    void addTo(CellSet.Builder builder) {
        pages.addTo(builder, now);
    }
}
