package dev.lockstep.life.census.cpu;

import dev.lockstep.life.analysis.RunningPattern;
import dev.lockstep.life.kernel.cpu.WindowKernels;
import dev.lockstep.life.kernel.cpu.Windows;
import java.util.List;

/** Steps the windows of several boards by one check interval, with one window in each vector lane. */
final class WindowLanes {
    private final Windows windows;
    private final SoupBoard[] boards = new SoupBoard[Windows.COUNT];
    private final int[] indexes = new int[Windows.COUNT];
    private final int[] heights = new int[Windows.COUNT];
    private int filled;

    WindowLanes(WindowKernels kernels) {
        windows = new Windows(kernels);
    }

    /**
     * Steps all windows of these boards. A vector is as slow as its tallest window, so windows are taken in order of
     * height.
     */
    void step(List<SoupBoard> busy) {
        filled = 0;
        for (int height = Windows.SIDE; height > 4 * RunningPattern.CHECK_INTERVAL; height -= Byte.SIZE) {
            for (int i = 0; i < busy.size(); i++) {
                SoupBoard board = busy.get(i);
                for (int window = 0; window < board.windows(); window++) {
                    if (board.height(window) == height) {
                        add(board, window, height);
                    }
                }
            }
        }
        flush();
    }

    private void add(SoupBoard board, int window, int height) {
        board.read(window, windows.words(), filled);
        boards[filled] = board;
        indexes[filled] = window;
        heights[filled] = height;
        if (++filled == Windows.COUNT) {
            flush();
            filled = 0;
        }
    }

    private void flush() {
        windows.step(filled, heights, 0, RunningPattern.CHECK_INTERVAL, 0);
        for (int lane = 0; lane < filled; lane++) {
            boards[lane].write(indexes[lane], windows.words(), lane);
        }
    }
}
