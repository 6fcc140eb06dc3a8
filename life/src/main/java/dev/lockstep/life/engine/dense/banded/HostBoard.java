package dev.lockstep.life.engine.dense.banded;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.Clipper;
import dev.lockstep.life.cells.Leaf;
import dev.lockstep.life.cells.Node;
import dev.lockstep.life.engine.UnfoldedGrid;
import dev.lockstep.life.engine.dense.BitRows;
import dev.lockstep.life.engine.dense.BoardPainter;
import dev.lockstep.life.kernel.gpu.KernelSources;
import dev.lockstep.life.rule.Topology;
import dev.lockstep.runtime.cuda.DeviceBuffer;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.GpuResources;
import dev.lockstep.runtime.cuda.Kernel;
import dev.lockstep.runtime.cuda.KernelSource;
import dev.lockstep.runtime.cuda.Stream;
import dev.lockstep.runtime.host.Workers;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.math.BigInteger;

/**
 * The only copy of a banded board, as {@link BitRows} in pinned memory, inside the margins that {@link BandLayout}
 * gives it. Once the margins hold the cells of the {@link UnfoldedGrid}, every window is one contiguous run of bytes,
 * whatever the grid.
 */
final class HostBoard {
    private static final int THREADS = 256;
    private static final int CROSSINGS_BYTES = 4 * 6 * Long.BYTES;

    /**
     * Limits a launch, because each word of a margin crosses the bus, and a tall board has enough of them to trip a
     * display's watchdog.
     */
    private static final long WORDS_PER_LAUNCH = 1 << 21;

    /** The rows that a worker thread paints at a time. */
    private static final int ROWS_PER_TASK = 4 * Leaf.SIDE;

    private final BandLayout bands;
    private final Topology grid;
    private final Stream stream;
    private final Workers workers;
    private final MemorySegment memory;
    private final DeviceBuffer crossings;
    private final Kernel fillMargins;
    private final int blocks;

    /** Allocates a board with undefined cells. Its margins will be filled on the given stream. */
    HostBoard(Gpu gpu, BandLayout bands, Stream stream, GpuResources owner, Workers workers) {
        this.bands = bands;
        this.grid = bands.grid();
        this.stream = stream;
        this.workers = workers;
        memory = owner.own(gpu.allocatePinned(bands.hostBytes(), workers)).segment();
        crossings = owner.own(gpu.allocate(CROSSINGS_BYTES));
        fillMargins = gpu.kernel(source(), "fill_margins");
        blocks = gpu.multiprocessors() * fillMargins.residentBlocks(THREADS);
        if (bands.margin() > 0) {
            try (var arena = Arena.ofConfined()) {
                stream.upload(
                        arena.allocateFrom(JAVA_LONG, UnfoldedGrid.of(grid).crossingFields()), crossings, 0);
                stream.synchronize();
            }
        }
    }

    static KernelSource source() {
        return KernelSources.of(HostBoard.class, "margins.cu");
    }

    /** The memory of {@code count} rows from {@code top} on, including their side margins. */
    MemorySegment rows(int top, int count) {
        return memory.asSlice((top + bands.margin()) * bands.rowBytes(), count * bands.rowBytes());
    }

    /** Queues the filling of the margins for a pass that reads {@code reach} cells past the edges. */
    void fillMargins(int reach) {
        long rowWords = bands.rowBytes() / bands.planes() / Integer.BYTES;
        long sideWords = bands.side() == 0 ? 0 : rowWords - grid.width() / Integer.SIZE;
        long words = bands.margin() == 0 ? 0 : 2 * rowWords * reach + sideWords * grid.height();
        for (long from = 0; from < words; from += WORDS_PER_LAUNCH) {
            fillMargins.launch(
                    stream,
                    blocks,
                    THREADS,
                    memory.address(),
                    grid.width(),
                    grid.height(),
                    bands.planes(),
                    bands.side(),
                    bands.margin(),
                    reach,
                    crossings.address(),
                    from,
                    Math.min(words, from + WORDS_PER_LAUNCH));
        }
    }

    /** The x coordinate of the first stored column. */
    long left() {
        return (long) grid.left() - bands.side();
    }

    void paint(Cells cells) {
        workers.forEach(Math.ceilDiv(grid.height(), ROWS_PER_TASK), (_, task) -> {
            int top = task * ROWS_PER_TASK;
            BitRows part = part(top, Math.min(ROWS_PER_TASK, grid.height() - top));
            part.memory().fill((byte) 0);
            part.paint(cells, left(), (long) grid.top() + top);
        });
    }

    BoardPainter painter() {
        return new BoardPainter(part(0, grid.height()), bands.side() / Long.SIZE, bands.planes(), grid);
    }

    Cells cells() {
        Node[] leaves = BitRows.leafGrid(bands.storedWidth(), grid.height());
        part(0, grid.height()).cutIntoLeaves(leaves, 0, workers);
        Cells stored = Cells.ofLeaves(leaves, BitRows.words(bands.storedWidth()))
                .translate(BigInteger.valueOf(left()), BigInteger.valueOf(grid.top()));
        return bands.side() == 0 ? stored : Clipper.clip(stored, grid.box());
    }

    private BitRows part(int top, int count) {
        return new BitRows(rows(top, count), bands.storedWidth(), count, bands.planes());
    }
}
