package dev.lockstep.life.engine.dense.banded;

import dev.lockstep.life.cells.Leaf;
import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.UnfoldedGrid;
import dev.lockstep.life.engine.dense.BitRows;
import dev.lockstep.life.engine.dense.gpu.BoardLayout;
import dev.lockstep.life.engine.dense.gpu.GpuBoard;
import dev.lockstep.life.rule.Topology;
import dev.lockstep.life.rule.Topology.Kind;

/**
 * How a board is stored and cut. Rows count from the board's first, so those of the top margin are negative.
 *
 * @param side the columns of margin on either side: none where a window's own edges do for the board's
 * @param depth the rows by which a window overlaps each neighbouring band. A generation uses up the rule's range of them.
 *     It is at most {@code rows} if there are several bands
 * @param rows the rows of each band but the last
 */
record BandLayout(Topology grid, int planes, int side, int depth, int rows) {
    /** On an H100, 170 generations of Life take as long as a band's trip to the card and back. */
    private static final int ENOUGH_DEPTH = 192;

    /** More gains little, and makes a pass longer. */
    static final int MAX_DEPTH = 512;

    /** A window this many times the depth loses an eighth of its work to the overlap. */
    private static final int ROWS_FOR_A_GENERATION = 16;

    /** A larger window steps no faster, and the card stands idle for longer at either end of a pass. */
    private static final long WINDOW_BYTES = 1 << 30;

    /** The best cut whose {@link #deviceBytes} fit the room, or the smallest if none does. */
    static BandLayout of(Job job, long room) {
        // With fewer rows, the overlap for one generation could be higher than a band.
        int minWindowRows = 4 * job.transition().range() - 1;
        BandLayout least = withWindow(job, minWindowRows);
        long wanted = Math.max(ROWS_FOR_A_GENERATION * MAX_DEPTH, WINDOW_BYTES / least.rowBytes());
        int fits = minWindowRows;
        for (int step = Integer.highestOneBit((int) wanted); step > 0; step /= 2) {
            if (fits + step <= wanted && least.deviceBytes(fits + step) <= room) {
                fits += step;
            }
        }
        return withWindow(job, fits);
    }

    /** The cut into equal bands whose windows have at most so many rows. */
    static BandLayout withWindow(Job job, int windowRows) {
        Topology grid = job.topology();
        UnfoldedGrid edges = UnfoldedGrid.of(grid);
        int range = job.transition().range();
        int most = edges.keepStepWith(job.transition()) ? Math.clamp(grid.height() / 4, range, MAX_DEPTH) : range;
        int side = edges.keepRowsApart() ? 0 : Math.ceilDiv(most, Leaf.SIDE) * Leaf.SIDE;
        // Where copies set the pace, a quarter of the window gives the most generations for each byte moved.
        int depth = Math.clamp(
                Math.min(windowRows / 4, Math.max(ENOUGH_DEPTH, windowRows / ROWS_FOR_A_GENERATION)), range, most);
        int count = Math.ceilDiv(grid.height(), windowRows - 2 * depth);
        return new BandLayout(grid, job.transition().planes(), side, depth, Math.ceilDiv(grid.height(), count));
    }

    int count() {
        return Math.ceilDiv(grid.height(), rows);
    }

    /** The rows of margin above and below. A window ends at a dead edge, where the step kernel keeps cells dead. */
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
        return BitRows.bytes(storedWidth(), 1, planes);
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

    /** What a window is stepped as. Where its edges are not the board's, what they spoil never reaches the band. */
    Topology window() {
        return new Topology(grid.kind() == Kind.PLANE ? Kind.PLANE : Kind.TORUS, storedWidth(), windowRows(), 0, 0);
    }

    long hostBytes() {
        return rowBytes() * storedRows();
    }

    /** A window being stepped, one arriving and one leaving. */
    long deviceBytes() {
        return deviceBytes(windowRows());
    }

    long deviceBytes(int windowRows) {
        var layout = new BoardLayout(storedWidth(), windowRows, planes);
        return GpuBoard.bytes(layout) + 2 * layout.rowsBytes();
    }
}
