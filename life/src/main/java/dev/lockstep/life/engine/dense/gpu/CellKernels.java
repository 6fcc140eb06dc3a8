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

/** Launches the kernels of {@code cells.cu}, which fill, convert and measure a board, on one stream. */
final class CellKernels {
    private static final int THREADS = 256;
    private static final int SPAN = 4096;

    private final Stream stream;
    private final BoardLayout layout;
    private final Kernel fromRows;
    private final Kernel toRows;
    private final Kernel fill;
    private final Kernel summarize;

    CellKernels(Gpu gpu, Stream stream, BoardLayout layout) {
        this.stream = stream;
        this.layout = layout;
        KernelSource source = source(layout.margin());
        fromRows = gpu.kernel(source, "from_rows");
        toRows = gpu.kernel(source, "to_rows");
        fill = gpu.kernel(source, "fill");
        summarize = gpu.kernel(source, "summarize");
    }

    static KernelSource source(int margin) {
        return BoardLayout.source("cells.cu", margin).with("THREADS", THREADS).with("SPAN", SPAN);
    }

    /** Sets a board from {@link BitRows}. */
    void fromRows(DeviceBuffer rows, DeviceBuffer board) {
        launch(fromRows, board, rows.address());
    }

    /** Writes a board as {@link BitRows}. */
    void toRows(DeviceBuffer board, DeviceBuffer rows) {
        launch(toRows, board, rows.address());
    }

    /** Generates a soup on an empty board, whose top-left cell is at (left, top). */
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

    /** Adds the cells of a rectangle to the totals. Its right and bottom bounds are exclusive. */
    void summarize(DeviceBuffer board, int left, int top, int right, int bottom, GpuTotals totals) {
        launch(summarize, board, left, top, right, bottom, totals.address());
    }

    private void launch(Kernel kernel, DeviceBuffer board, long... more) {
        long warps = (long) layout.slabRows() * Math.ceilDiv(layout.width(), SPAN);
        var shared =
                LongStream.of(board.address(), layout.width(), layout.height(), layout.slabRows(), layout.planes());
        kernel.launch(
                stream,
                Math.toIntExact(Math.ceilDiv(warps, THREADS / BoardLayout.LANES)),
                THREADS,
                LongStream.concat(shared, LongStream.of(more)).toArray());
    }
}
