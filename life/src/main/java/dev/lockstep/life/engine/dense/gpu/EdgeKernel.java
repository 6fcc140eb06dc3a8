package dev.lockstep.life.engine.dense.gpu;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.lockstep.life.engine.UnfoldedGrid;
import dev.lockstep.runtime.cuda.DeviceBuffer;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.Kernel;
import dev.lockstep.runtime.cuda.KernelSource;
import dev.lockstep.runtime.cuda.Stream;
import java.lang.foreign.Arena;

/**
 * Launches {@code edges.cu}, which fills a board's margins. Its tables on the GPU are the four crossings, followed by
 * {@link BoardLayout#slabsInside}.
 */
final class EdgeKernel {
    private static final int THREADS = 128;
    private static final int ROW_RUN = 4;
    private static final int SIDE_RUN = 8;
    private static final int CROSSINGS_BYTES = 4 * 6 * Long.BYTES;

    private final Kernel kernel;
    private final BoardLayout layout;
    private final UnfoldedGrid unfolded;
    private final DeviceBuffer tables;

    /** Uploads the tables to a buffer of {@link #tableBytes}. The caller still owns that buffer. */
    EdgeKernel(Gpu gpu, Stream stream, BoardLayout layout, UnfoldedGrid unfolded, DeviceBuffer tables) {
        this.kernel = gpu.kernel(source(layout.margin()), "fill_margins");
        this.layout = layout;
        this.unfolded = unfolded;
        this.tables = tables;
        try (var arena = Arena.ofConfined()) {
            if (!unfolded.hasDeadEdges()) {
                stream.upload(arena.allocateFrom(JAVA_LONG, unfolded.crossingFields()), tables, 0);
            }
            stream.upload(arena.allocateFrom(JAVA_INT, layout.slabsInside()), tables, CROSSINGS_BYTES);
            stream.synchronize();
        }
    }

    static KernelSource source(int margin) {
        return BoardLayout.source("edges.cu", margin).with("ROW_RUN", ROW_RUN).with("SIDE_RUN", SIDE_RUN);
    }

    static long tableBytes(BoardLayout layout) {
        return CROSSINGS_BYTES + (long) layout.storedRows() * Integer.BYTES;
    }

    /** The address of row 0's entry in {@link BoardLayout#slabsInside}. */
    long slabsInside() {
        return tables.address() + CROSSINGS_BYTES + (long) layout.margin() * Integer.BYTES;
    }

    /** Queues the filling of a board's margins, for a pass that reads {@code reach} cells past its edges. */
    void launch(Stream stream, DeviceBuffer board, int reach) {
        int slabRows = layout.slabRows();
        int firstPartialRow = Math.max(0, layout.height() - (BoardLayout.SLABS - 1) * slabRows);
        int blocksPerRow = Math.ceilDiv(layout.width(), THREADS * ROW_RUN);
        int rowBlocks = (2 * reach + slabRows - firstPartialRow) * blocksPerRow;
        int columnBlocks = Math.toIntExact(
                Math.ceilDiv(2L * (slabRows + 2 * reach) * Math.ceilDiv(reach, SIDE_RUN), THREADS / BoardLayout.LANES));
        kernel.launch(
                stream,
                rowBlocks + columnBlocks,
                THREADS,
                board.address(),
                layout.width(),
                layout.height(),
                slabRows,
                layout.planes(),
                slabsInside(),
                unfolded.hasDeadEdges() ? 0 : tables.address(),
                reach,
                firstPartialRow,
                blocksPerRow,
                rowBlocks);
    }
}
