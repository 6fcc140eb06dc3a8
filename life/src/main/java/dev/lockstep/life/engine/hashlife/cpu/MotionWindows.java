package dev.lockstep.life.engine.hashlife.cpu;

import static dev.lockstep.life.engine.hashlife.cpu.LeafTable.SIDE;
import static dev.lockstep.life.engine.hashlife.cpu.Velocity.PERIOD;

import dev.lockstep.life.kernel.cpu.WindowKernels;
import dev.lockstep.life.kernel.cpu.Windows;
import java.util.Arrays;

/**
 * Finds out how the cells in some windows move, by stepping them for one {@linkplain Velocity#PERIOD period} and
 * comparing. It is for one thread, and for rules of range 1 with one phase.
 */
final class MotionWindows {
    /** How far around a cell all must move alike for it to count as part of a spaceship. */
    private static final int SHIP_RADIUS = 2;

    private final LeafTable leaves;
    private final int planes;
    private final Windows windows;
    private final int[] heights = new int[Windows.COUNT];

    /** The windows as they were filled. */
    private final long[] before;

    /** The cells that are known not to have been empty at some time in the period. It has one plane. */
    private final long[] visited = new long[Windows.SIDE * Windows.PITCH];

    private final long[] differences = new long[Windows.SIDE];

    MotionWindows(LeafTable leaves, WindowKernels kernels) {
        this.leaves = leaves;
        planes = leaves.ints / SIDE;
        windows = new Windows(kernels);
        before = new long[windows.words().length];
        Arrays.fill(heights, Windows.SIDE);
    }

    /** Fills a window with the cells of a square of leaves, from (x, y) on. The square has this many leaves in a row. */
    void fill(int window, int[] square, int leavesPerRow, int x, int y) {
        for (int plane = 0; plane < planes; plane++) {
            for (int row = 0; row < Windows.SIDE; row++) {
                before[Windows.index(window, row, plane)] = 0;
            }
        }
        for (int top = y / SIDE * SIDE; top < y + Windows.SIDE; top += SIDE) {
            for (int left = x / SIDE * SIDE; left < x + Windows.SIDE; left += SIDE) {
                int leaf = square[top / SIDE * leavesPerRow + left / SIDE];
                if (leaf != 0) {
                    paste(window, leaf, left - x, top - y);
                }
            }
        }
    }

    private void paste(int window, int leaf, int x, int y) {
        int[] rows = leaves.chunkOf(-leaf);
        int at = leaves.offsetOf(-leaf);
        for (int plane = 0; plane < planes; plane++) {
            for (int row = Math.max(0, -y); row < Math.min(SIDE, Windows.SIDE - y); row++) {
                long cells = Integer.toUnsignedLong(rows[at + plane * SIDE + row]);
                before[Windows.index(window, y + row, plane)] |= shifted(cells, x);
            }
        }
    }

    /** Steps the first windows for one period. */
    void step(int count) {
        System.arraycopy(before, 0, windows.words(), 0, before.length);
        windows.step(count, heights, 0, PERIOD, 0);
    }

    /** Like {@link #step}, and also notes the cells that {@link #addLanes} needs. */
    void stepAndTrace(int count) {
        long[] words = windows.words();
        System.arraycopy(before, 0, words, 0, before.length);
        Arrays.fill(visited, 0);
        for (int generation = 0; generation < PERIOD; generation++) {
            long known = columnsKnownAfter(generation);
            int end = (Windows.SIDE - generation) * Windows.PITCH;
            for (int plane = 0; plane < planes; plane++) {
                int first = Windows.index(0, 0, plane);
                for (int i = generation * Windows.PITCH; i < end; i++) {
                    visited[i] |= words[first + i] & known;
                }
            }
            windows.step(count, heights, generation, generation + 1, 0);
        }
    }

    /** Whether all that a window determines of its state after the period is its first state, moved at a velocity. */
    boolean isStream(int window, Velocity velocity) {
        long different = 0;
        for (int row = PERIOD; row < Windows.SIDE - PERIOD; row++) {
            different |= difference(window, row, velocity);
        }
        return (different & columnsKnownAfter(PERIOD)) == 0;
    }

    /** Adds the lane of each cell that was not empty in some generation of the period, as far as a window determines it. */
    void addLanes(int window, Velocity velocity, Lanes lanes) {
        for (int row = 0; row < Windows.SIDE; row++) {
            long cells = visited[Windows.index(window, row, 0)];
            while (cells != 0) {
                int first = Long.numberOfTrailingZeros(cells);
                long carried = cells + Long.lowestOneBit(cells);
                int last = Long.numberOfTrailingZeros(carried) - 1;
                lanes.add(velocity.lane(first, row), velocity.lane(last, row));
                cells &= carried;
            }
        }
    }

    /**
     * Finds the cells in the middle 32×32 of a window's first state around which everything moves at a velocity. Writes
     * them as the rows of a leaf's plane, and returns whether there are any.
     */
    boolean findShips(int window, Velocity velocity, int[] rows) {
        int margin = SIDE / 2;
        for (int row = margin - SHIP_RADIUS; row < margin + SIDE + SHIP_RADIUS; row++) {
            long cells = shifted(difference(window, row + velocity.dy, velocity), -velocity.dx);
            for (int i = 0; i < SHIP_RADIUS; i++) {
                cells |= cells << 1 | cells >>> 1;
            }
            differences[row] = cells;
        }
        int any = 0;
        for (int row = margin; row < margin + SIDE; row++) {
            long different = 0;
            for (int near = row - SHIP_RADIUS; near <= row + SHIP_RADIUS; near++) {
                different |= differences[near];
            }
            rows[row - margin] = middleRow(window, row - margin) & ~(int) (different >>> margin);
            any |= rows[row - margin];
        }
        return any != 0;
    }

    /** The cells that are not empty in a row of the middle 32×32 of a window's first state. */
    int middleRow(int window, int row) {
        long cells = 0;
        for (int plane = 0; plane < planes; plane++) {
            cells |= before[Windows.index(window, SIDE / 2 + row, plane)];
        }
        return (int) (cells >>> (SIDE / 2));
    }

    /** The cells of a row that, after the period, differ from the first state moved at a velocity. */
    private long difference(int window, int row, Velocity velocity) {
        long[] after = windows.words();
        long different = 0;
        for (int plane = 0; plane < planes; plane++) {
            different |= after[Windows.index(window, row, plane)]
                    ^ shifted(before[Windows.index(window, row - velocity.dy, plane)], velocity.dx);
        }
        return different;
    }

    private static long columnsKnownAfter(int generations) {
        return -1L << generations & -1L >>> generations;
    }

    /** Moves a row of cells to the east. */
    private static long shifted(long cells, int dx) {
        return dx >= 0 ? cells << dx : cells >>> -dx;
    }
}
