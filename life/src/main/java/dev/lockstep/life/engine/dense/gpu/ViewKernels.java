package dev.lockstep.life.engine.dense.gpu;

import dev.lockstep.life.kernel.gpu.CellEditTransfer;
import dev.lockstep.life.kernel.gpu.GpuTotals;
import dev.lockstep.life.raster.DrawingPass;
import dev.lockstep.life.raster.GpuCanvas;
import dev.lockstep.life.raster.PixelAxis;
import dev.lockstep.runtime.cuda.DeviceBuffer;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.Kernel;
import dev.lockstep.runtime.cuda.KernelSource;
import dev.lockstep.runtime.cuda.Stream;
import java.util.stream.LongStream;

/** Launches the kernels of {@code view.cu}, which draw, count and edit a board, on one stream. */
final class ViewKernels {
    private static final int THREADS = 256;
    private static final int STRIP_ROWS = 256;

    /**
     * For pixels of at least 2^this cells a side, reading each word once for all its slabs is quicker than reading it
     * for each pixel.
     */
    private static final int FINEST_STRIP_LEVEL = 3;

    private static final int WORD_LEVEL = 5;

    private final Gpu gpu;
    private final Stream stream;
    private final BoardLayout layout;
    private final Kernel drawPixels;
    private final Kernel drawStrips;
    private final Kernel count;
    private final Kernel exchange;

    ViewKernels(Gpu gpu, Stream stream, BoardLayout layout) {
        this.gpu = gpu;
        this.stream = stream;
        this.layout = layout;
        KernelSource source = source(layout.margin(), layout.planes());
        drawPixels = gpu.kernel(source, "draw_pixels");
        drawStrips = gpu.kernel(source, "draw_strips");
        count = gpu.kernel(source, "count");
        exchange = gpu.kernel(source, "exchange");
    }

    static KernelSource source(int margin, int planes) {
        return GpuCanvas.withHeader(BoardLayout.source("view.cu", margin))
                .with("PLANES", planes)
                .with("THREADS", THREADS)
                .with("STRIP_ROWS", STRIP_ROWS)
                .with("FINEST_STRIP_LEVEL", FINEST_STRIP_LEVEL);
    }

    /** Queues one pass of the drawing of a board, whose top-left cell is (0, 0) on these axes. */
    void draw(DeviceBuffer board, GpuCanvas canvas, DrawingPass pass, PixelAxis columns, PixelAxis rows) {
        if (!columns.meets(0, layout.width()) || !rows.meets(0, layout.height())) {
            return;
        }
        LongStream shared = LongStream.concat(parameters(board), canvas.parameters(pass, columns, rows));
        if (columns.shift() < FINEST_STRIP_LEVEL) {
            var shape = new Kernel.LaunchShape(Math.ceilDiv(columns.pixels(), THREADS), rows.pixels(), THREADS, 1);
            drawPixels.launch(stream, shape, shared.toArray());
            return;
        }
        long left = columns.alignedStart(layout.width(), WORD_LEVEL);
        long strips = Math.ceilDiv(columns.cell(columns.pixels(), layout.width()) - left, BoardLayout.LANES);
        long warps = strips * Math.ceilDiv(layout.slabRows(), STRIP_ROWS);
        drawStrips.launch(
                stream,
                Math.toIntExact(Math.ceilDiv(warps, THREADS / BoardLayout.LANES)),
                THREADS,
                LongStream.concat(shared, LongStream.of(left, strips)).toArray());
    }

    /** Adds the board's population to the totals. */
    void count(DeviceBuffer board, GpuTotals totals) {
        count.launch(
                stream,
                Math.min(layout.slabRows(), 16 * gpu.multiprocessors()),
                THREADS,
                LongStream.concat(parameters(board), LongStream.of(totals.address()))
                        .toArray());
    }

    /** Swaps the states in a list of cells with those on the board, and waits until that is done. */
    void exchange(DeviceBuffer board, long[] cells) {
        CellEditTransfer.run(gpu, stream, exchange, THREADS, cells, parameters(board));
    }

    private LongStream parameters(DeviceBuffer board) {
        return LongStream.of(board.address(), layout.width(), layout.height(), layout.slabRows(), layout.planes());
    }
}
