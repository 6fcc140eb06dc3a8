package dev.lockstep.life.engine.gpu;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.lockstep.life.cells.Digest;
import dev.lockstep.life.cells.Tally;
import dev.lockstep.life.engine.Start;
import dev.lockstep.life.engine.dense.BitRows;
import dev.lockstep.life.rule.Topology;
import dev.lockstep.random.Philox;
import dev.lockstep.runtime.cuda.DeviceBuffer;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.Kernel;
import dev.lockstep.runtime.cuda.KernelSource;
import dev.lockstep.runtime.cuda.Stream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.stream.LongStream;

/** Launches the kernels of {@code cells.cu} on one stream. */
final class CellKernels {
    static final int TOTALS_BYTES = 7 * Long.BYTES;

    private static final int THREADS = 256;
    private static final int SPAN = 4096;

    private final Stream stream;
    private final Layout layout;
    private final Kernel fromRows;
    private final Kernel toRows;
    private final Kernel fill;
    private final Kernel tally;

    CellKernels(Gpu gpu, Stream stream, Layout layout) {
        this.stream = stream;
        this.layout = layout;
        KernelSource source = source();
        fromRows = gpu.kernel(source, "from_rows");
        toRows = gpu.kernel(source, "to_rows");
        fill = gpu.kernel(source, "fill");
        tally = gpu.kernel(source, "tally");
    }

    static KernelSource source() {
        return Layout.source("cells.cu")
                .withHeader(Philox.HEADER, Philox.cudaHeader())
                .with("THREADS", THREADS)
                .with("SPAN", SPAN)
                .with("DIGEST_A", Digest.A)
                .with("DIGEST_B", Digest.B);
    }

    /** Sets a board from {@link BitRows}. */
    void fromRows(DeviceBuffer rows, DeviceBuffer board) {
        launch(fromRows, board, rows.address());
    }

    /** Writes a board as {@link BitRows}. */
    void toRows(DeviceBuffer board, DeviceBuffer rows) {
        launch(toRows, board, rows.address());
    }

    /** Draws a soup on an empty board. */
    void fill(DeviceBuffer board, Topology grid, Start.Random start) {
        launch(
                fill,
                board,
                start.left() - grid.left(),
                start.top() - grid.top(),
                start.soup().width(),
                start.soup().height(),
                start.soup().seed(),
                start.threshold());
    }

    /** Measures a board, in a buffer of {@link #TOTALS_BYTES}, and waits for the result. */
    Tally tally(DeviceBuffer board, DeviceBuffer totals) {
        stream.clear(totals);
        launch(tally, board, totals.address());
        try (var arena = Arena.ofConfined()) {
            MemorySegment host = arena.allocate(TOTALS_BYTES, Long.BYTES);
            stream.download(totals, 0, host);
            stream.synchronize();
            long[] fields = host.toArray(JAVA_LONG);
            long low = Long.remainderUnsigned(fields[1], Digest.PRIME);
            long high = Long.remainderUnsigned(fields[2], Digest.PRIME);
            long digest = Digest.add(low, Digest.multiply(high, 1L << Integer.SIZE));
            return new Tally(
                    fields[0], digest, layout.width() - fields[3], layout.height() - fields[4], fields[5], fields[6]);
        }
    }

    private void launch(Kernel kernel, DeviceBuffer board, long... more) {
        long warps = (long) layout.bandRows() * Math.ceilDiv(layout.width(), SPAN);
        var shared =
                LongStream.of(board.address(), layout.width(), layout.height(), layout.bandRows(), layout.planes());
        kernel.launch(
                stream,
                Math.toIntExact(Math.ceilDiv(warps, THREADS / Layout.LANES)),
                THREADS,
                LongStream.concat(shared, LongStream.of(more)).toArray());
    }
}
