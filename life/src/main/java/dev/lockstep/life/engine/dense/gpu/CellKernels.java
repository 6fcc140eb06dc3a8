package dev.lockstep.life.engine.dense.gpu;

import dev.lockstep.life.engine.InitialState;
import dev.lockstep.life.engine.dense.BitRows;
import dev.lockstep.life.kernel.gpu.GpuTotals;
import dev.lockstep.runtime.cuda.DeviceBuffer;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.Kernel;
import dev.lockstep.runtime.cuda.KernelSource;
import dev.lockstep.runtime.cuda.Stream;
import java.util.stream.LongStream;

/** Launches the kernels of {@code cells.cu} on one stream. */
final class CellKernels {
    private static final int THREADS = 256;
    private static final int SPAN = 4096;

    private final Stream stream;
    private final BoardLayout layout;
    private final Kernel fromRows;
    private final Kernel toRows;
    private final Kernel fill;
    private final Kernel tally;

    CellKernels(Gpu gpu, Stream stream, BoardLayout layout) {
        this.stream = stream;
        this.layout = layout;
        KernelSource source = source();
        fromRows = gpu.kernel(source, "from_rows");
        toRows = gpu.kernel(source, "to_rows");
        fill = gpu.kernel(source, "fill");
        tally = gpu.kernel(source, "tally");
    }

    static KernelSource source() {
        return BoardLayout.source("cells.cu").with("THREADS", THREADS).with("SPAN", SPAN);
    }

    /** Sets a board from {@link BitRows}. */
    void fromRows(DeviceBuffer rows, DeviceBuffer board) {
        launch(fromRows, board, rows.address());
    }

    /** Writes a board as {@link BitRows}. */
    void toRows(DeviceBuffer board, DeviceBuffer rows) {
        launch(toRows, board, rows.address());
    }

    /** Draws a soup on an empty board, whose top-left cell is at (left, top). */
    void fill(DeviceBuffer board, long left, long top, InitialState.Random start) {
        launch(
                fill,
                board,
                start.left() - left,
                start.top() - top,
                start.soup().width(),
                start.soup().height(),
                start.soup().seed(),
                start.threshold());
    }

    /** Adds the cells from (left, top) up to, but without, (right, bottom) to the totals. */
    void tally(DeviceBuffer board, int left, int top, int right, int bottom, GpuTotals totals) {
        launch(tally, board, left, top, right, bottom, totals.address());
    }

    private void launch(Kernel kernel, DeviceBuffer board, long... more) {
        long warps = (long) layout.bandRows() * Math.ceilDiv(layout.width(), SPAN);
        var shared =
                LongStream.of(board.address(), layout.width(), layout.height(), layout.bandRows(), layout.planes());
        kernel.launch(
                stream,
                Math.toIntExact(Math.ceilDiv(warps, THREADS / BoardLayout.LANES)),
                THREADS,
                LongStream.concat(shared, LongStream.of(more)).toArray());
    }
}
