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

/** {@code edges.cu}, with its tables on the card: the four crossings, and then {@link BoardLayout#bandsInside}. */
final class EdgeKernel {
    private static final int THREADS = 128;
    private static final int ROW_RUN = 4;
    private static final int CROSSINGS_BYTES = 4 * 6 * Long.BYTES;

    private final Kernel kernel;
    private final BoardLayout layout;
    private final UnfoldedGrid edges;
    private final DeviceBuffer tables;

    /** Fills a buffer of {@link #tableBytes}, which stays the caller's. */
    EdgeKernel(Gpu gpu, Stream stream, BoardLayout layout, UnfoldedGrid edges, DeviceBuffer tables) {
        this.kernel = gpu.kernel(source(), "refresh");
        this.layout = layout;
        this.edges = edges;
        this.tables = tables;
        try (var arena = Arena.ofConfined()) {
            if (!edges.areDead()) {
                stream.upload(arena.allocateFrom(JAVA_LONG, edges.crossingFields()), tables, 0);
            }
            stream.upload(arena.allocateFrom(JAVA_INT, layout.bandsInside()), tables, CROSSINGS_BYTES);
            stream.synchronize();
        }
    }

    static KernelSource source() {
        return BoardLayout.source("edges.cu").with("ROW_RUN", ROW_RUN);
    }

    static long tableBytes(BoardLayout layout) {
        return CROSSINGS_BYTES + (long) layout.storedRows() * Integer.BYTES;
    }

    /** The address of row 0's entry in {@link BoardLayout#bandsInside}. */
    long bandsInside() {
        return tables.address() + CROSSINGS_BYTES + BoardLayout.MARGIN * Integer.BYTES;
    }

    /** Readies a board for a pass that reads {@code reach} cells past its edges. */
    void launch(Stream stream, DeviceBuffer board, int reach) {
        int bandRows = layout.bandRows();
        int firstLooseRow = Math.max(0, layout.height() - (BoardLayout.BANDS - 1) * bandRows);
        int blocksPerRow = Math.ceilDiv(layout.width(), THREADS * ROW_RUN);
        int rowBlocks = (2 * reach + bandRows - firstLooseRow) * blocksPerRow;
        int columnBlocks = Math.ceilDiv(2 * (bandRows + 2 * reach), THREADS / BoardLayout.LANES);
        kernel.launch(
                stream,
                rowBlocks + columnBlocks,
                THREADS,
                board.address(),
                layout.width(),
                layout.height(),
                bandRows,
                layout.planes(),
                bandsInside(),
                edges.areDead() ? 0 : tables.address(),
                reach,
                firstLooseRow,
                blocksPerRow,
                rowBlocks);
    }
}
