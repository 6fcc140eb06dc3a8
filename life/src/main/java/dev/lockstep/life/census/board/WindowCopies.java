package dev.lockstep.life.census.board;

import static dev.lockstep.life.census.board.WindowList.BLOCK;
import static dev.lockstep.life.census.board.WindowList.BLOCK_OFFSET;

import dev.lockstep.life.kernel.cpu.WindowKernels;
import dev.lockstep.life.kernel.cpu.Windows;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Steps a board's windows by copying them into the lanes of {@link Windows}. This works for any rule, on any processor. */
final class WindowCopies {
    private final Pages pages;
    private final WindowList list;
    private final Windows windows;
    private final int[] heights = new int[Windows.COUNT];
    private final long[] rows = new long[Windows.SIDE];

    /** One plane of all lanes, with the cells that have not been empty in some generation. */
    private final long[] occupied = new long[Windows.SIDE * Windows.PITCH];

    WindowCopies(Pages pages, WindowList list, WindowKernels kernels) {
        this.pages = pages;
        this.list = list;
        windows = new Windows(kernels);
    }

    /**
     * Steps all windows from one copy into the other.
     *
     * @param changes receives the square of changed blocks for each window
     * @param envelope if there is one, it gets each cell that is not empty in some generation
     */
    void step(int copy, int generations, long[] changes, @Nullable Pages envelope) {
        for (int first = 0; first < list.count(); first += Windows.COUNT) {
            int count = Math.min(Windows.COUNT, list.count() - first);
            for (int lane = 0; lane < count; lane++) {
                read(copy, first + lane, lane);
            }
            if (envelope == null) {
                windows.step(count, heights, 0, generations, 0);
            } else {
                stepWithEnvelope(first, count, generations, envelope);
            }
            for (int lane = 0; lane < count; lane++) {
                changes[first + lane] = write(copy, first + lane, lane);
            }
        }
    }

    private void read(int copy, int window, int lane) {
        heights[lane] = BLOCK * list.stripes(window);
        for (int plane = 0; plane < pages.planes(); plane++) {
            int at = Windows.index(lane, 0, plane);
            pages.read(copy, plane, x(window), y(window), heights[lane], windows.words(), at, Windows.PITCH);
        }
    }

    private int x(int window) {
        return BLOCK * list.column(window);
    }

    private int y(int window) {
        return BLOCK * list.row(window);
    }

    private static long innerColumns(int halo) {
        return (1L << (Long.SIZE - halo)) - (1L << halo);
    }

    /** Writes the correct part of a stepped window, and returns its changed blocks. */
    private long write(int copy, int window, int lane) {
        int halo = list.halo();
        int height = heights[lane] - 2 * halo;
        long inner = innerColumns(halo);
        long[] words = windows.words();
        long blocks = 0;
        for (int plane = 0; plane < pages.planes(); plane++) {
            int at = Windows.index(lane, halo, plane);
            pages.write(1 - copy, plane, x(window), y(window) + halo, height, words, at, Windows.PITCH, inner);
            pages.read(copy, plane, x(window), y(window) + halo, height, rows, 0, 1);
            for (int row = 0; row < height; ) {
                int blockRow = (halo + row - BLOCK_OFFSET) / BLOCK;
                long changed = 0;
                for (int end = Math.min(height, BLOCK * (blockRow + 1) + BLOCK_OFFSET - halo); row < end; row++) {
                    changed |= rows[row] ^ words[at + row * Windows.PITCH];
                }
                blocks |= ChangedBlocks.blocksOf((changed & inner) >>> BLOCK_OFFSET) << (BLOCK * blockRow);
            }
        }
        return blocks;
    }

    private void stepWithEnvelope(int first, int count, int generations, Pages envelope) {
        long[] words = windows.words();
        Arrays.fill(occupied, 0);
        for (int done = 0; done < generations; done++) {
            windows.step(count, heights, done, done + 1, 0);
            for (int plane = 0; plane < pages.planes(); plane++) {
                int start = Windows.index(0, 0, plane);
                for (int i = 0; i < occupied.length; i++) {
                    occupied[i] |= words[start + i];
                }
            }
        }
        int halo = list.halo();
        for (int lane = 0; lane < count; lane++) {
            int x = x(first + lane);
            int y = y(first + lane) + halo;
            int height = heights[lane] - 2 * halo;
            envelope.read(0, 0, x, y, height, rows, 0, 1);
            for (int row = 0; row < height; row++) {
                rows[row] |= occupied[Windows.index(lane, halo + row, 0)];
            }
            envelope.write(0, 0, x, y, height, rows, 0, 1, innerColumns(halo));
        }
    }
}
