package dev.lockstep.life.engine.dense.banded;

import dev.lockstep.life.cells.Leaf;
import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.UnfoldedGrid;
import dev.lockstep.life.engine.dense.BitRows;
import dev.lockstep.life.engine.dense.gpu.BoardLayout;
import dev.lockstep.life.engine.dense.gpu.GpuBoard;
import dev.lockstep.life.rule.Topology;
import dev.lockstep.life.rule.Topology.Kind;
import dev.lockstep.life.rule.Transition;

/**
 * How a board is stored on the host and cut into bands. Rows count from the board's first row, so those of the top
 * margin are negative.
 *
 * @param side the columns of margin on either side. It is 0 if the left and right edges of a window can act as the
 *     board's.
 * @param depth the rows of halo above and below a band. Each generation uses up as many as the rule's range. If there
 *     are several bands, it is at most {@code rows}.
 * @param rows the rows of each band but the last
 */
record BandLayout(Topology grid, Transition transition, int side, int depth, int rows) {
    /** On an H100, 170 generations of Life take as long as a band's trip to the GPU and back. */
    private static final int ENOUGH_DEPTH = 192;

    /** A deeper halo gains little, and makes a pass longer. */
    static final int MAX_DEPTH = 512;

    /** A window that is this many times as high as its halo is deep spends an eighth of its work on the halo. */
    private static final int WINDOW_ROWS_PER_HALO_ROW = 16;

    /** A larger window steps no faster, and the GPU stands idle for longer at either end of a pass. */
    private static final long WINDOW_BYTES = 1 << 30;

    /**
     * Returns the best layout whose {@link #deviceBytes} are at most {@code maxBytes}, or the smallest layout if none
     * is.
     */
    static BandLayout of(Job job, long maxBytes) {
        int minWindowRows = minWindowRows(job);
        BandLayout thinnest = withWindow(job, minWindowRows);
        long wanted = Math.max(WINDOW_ROWS_PER_HALO_ROW * MAX_DEPTH, WINDOW_BYTES / thinnest.rowBytes());
        int fits = minWindowRows;
        for (int step = Integer.highestOneBit((int) wanted); step > 0; step /= 2) {
            if (fits + step <= wanted && thinnest.deviceBytes(fits + step) <= maxBytes) {
                fits += step;
            }
        }
        return withWindow(job, fits);
    }

    /** The height of the smallest window. With fewer rows, the halo for one generation could be higher than a band. */
    static int minWindowRows(Job job) {
        return 4 * job.transition().range() - 1;
    }

    /** Returns the layout with equal bands whose windows have at most the given number of rows. */
    static BandLayout withWindow(Job job, int windowRows) {
        Topology grid = job.topology();
        UnfoldedGrid unfolded = UnfoldedGrid.of(grid);
        int range = job.transition().range();
        int maxDepth =
                unfolded.copiesEvolveAlike(job.transition()) ? Math.clamp(grid.height() / 4, range, MAX_DEPTH) : range;
        int side = unfolded.hasIndependentRows() ? 0 : Math.ceilDiv(maxDepth, Leaf.SIDE) * Leaf.SIDE;
        // When the copies are the bottleneck, a halo of a quarter of the window gives the most generations for each
        // byte moved.
        int depth = Math.clamp(
                Math.min(windowRows / 4, Math.max(ENOUGH_DEPTH, windowRows / WINDOW_ROWS_PER_HALO_ROW)),
                range,
                maxDepth);
        int count = Math.ceilDiv(grid.height(), windowRows - 2 * depth);
        return new BandLayout(grid, job.transition(), side, depth, Math.ceilDiv(grid.height(), count));
    }

    int planes() {
        return transition.planes();
    }

    int count() {
        return Math.ceilDiv(grid.height(), rows);
    }

    /**
     * The rows of margin above and below the board. Dead edges need none: a window ends there, and the step kernel
     * keeps the cells past it dead.
     */
    int margin() {
        return grid.kind() == Kind.PLANE ? 0 : depth;
    }

    int storedWidth() {
        return grid.width() + 2 * side;
    }

    int storedRows() {
        return grid.height() + 2 * margin();
    }

    long rowBytes() {
        return BitRows.bytes(storedWidth(), 1, planes());
    }

    int top(int band) {
        return band * rows;
    }

    int rowsOf(int band) {
        return Math.min(rows, grid.height() - top(band));
    }

    /** All windows are of one size, so that one set of kernels serves them. */
    int windowRows() {
        return Math.min(rows + 2 * depth, storedRows());
    }

    int windowTop(int band) {
        return Math.clamp(top(band) - depth, -margin(), storedRows() - margin() - windowRows());
    }

    /**
     * The grid that a window is stepped as. Where its edges are not the board's, the wrong cells that they cause stay
     * within the halo.
     */
    Topology window() {
        return new Topology(grid.kind() == Kind.PLANE ? Kind.PLANE : Kind.TORUS, storedWidth(), windowRows(), 0, 0);
    }

    long hostBytes() {
        return rowBytes() * storedRows();
    }

    /** The GPU memory that is needed for three windows: one being stepped, one arriving and one leaving. */
    long deviceBytes() {
        return deviceBytes(windowRows());
    }

    long deviceBytes(int windowRows) {
        var layout = new BoardLayout(storedWidth(), windowRows, planes(), transition.range());
        return GpuBoard.bytes(layout, transition) + 2 * layout.rowsBytes();
    }
}
