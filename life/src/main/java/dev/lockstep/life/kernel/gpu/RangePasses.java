package dev.lockstep.life.kernel.gpu;

import static dev.lockstep.life.kernel.gpu.RangePlan.ALIGNMENT;
import static dev.lockstep.life.kernel.gpu.RangePlan.THREADS;

import dev.lockstep.life.kernel.count.SumField;
import dev.lockstep.runtime.cuda.DeviceBuffer;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.Kernel;
import dev.lockstep.runtime.cuda.KernelSource;
import dev.lockstep.runtime.cuda.Stream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The compiled kernels of a {@link RangePlan} for one phase, which step a board by one generation. */
public final class RangePasses {
    /** A launch's words times their gates, for each multiprocessor. That keeps it far below a display's watchdog. */
    private static final long MULTIPROCESSOR_GATES = 1L << 32;

    /** More blocks than this on a multiprocessor hide no more latency, and their rows no longer fit its cache. */
    private static final int MAX_RESIDENT_BLOCKS = 8;

    private static final int MAX_BLOCKS_DOWN = 1 << 15;

    /**
     * A board in which each bit of a word belongs to another rectangle of cells, so that a cell's neighbours are the same bit
     * of the neighbouring words. A row holds its planes one after another. Around the board there is a margin of
     * {@link RangePlan#margin} words, which is filled as far as the rule's range, and below that one more row may be read.
     *
     * @param from the address of the first word inside the margin
     * @param to the same for the next generation, which has the same layout
     * @param pitch the words from one plane of a row to the next, a multiple of {@link RangePlan#ALIGNMENT}
     * @param oddCells the bits of the first word whose cells have an odd x + y
     */
    public record Board(long from, long to, long pitch, long width, int rows, int oddCells) {}

    private record Compiled(RangePlan.Part part, Kernel weigh, List<Kernel> fields, Kernel step, int blocksToFill) {}

    private final RangePlan plan;
    private final int multiprocessors;
    private final int gates;
    private final List<Compiled> parts = new ArrayList<>();

    public RangePasses(Gpu gpu, RangePlan plan, int phase) {
        this.plan = plan;
        multiprocessors = gpu.multiprocessors();
        gates = plan.gates();
        for (KernelSource source : plan.sources(phase)) {
            RangePlan.Part part = plan.parts().get(parts.size());
            var fields = new ArrayList<Kernel>();
            for (int field = 1; field < part.sums().fields().size() - 1; field++) {
                fields.add(gpu.kernel(source, RangeText.kernelName(field)));
            }
            Kernel step = gpu.kernel(source, "step");
            int blocks = multiprocessors * Math.clamp(step.residentBlocks(THREADS), 1, MAX_RESIDENT_BLOCKS);
            parts.add(new Compiled(part, gpu.kernel(source, "weigh"), fields, step, blocks));
        }
    }

    /** Queues a generation. The scratch memory has at least {@link RangePlan#minScratchBytes}, or is null if that is 0. */
    public void launch(Stream stream, Board board, @Nullable DeviceBuffer scratch) {
        long strip = stripWords(board, scratch == null ? 0 : scratch.bytes());
        for (long left = 0; left < board.width; left += strip) {
            var piece = new Board(
                    board.from + left * Integer.BYTES,
                    board.to + left * Integer.BYTES,
                    board.pitch,
                    Math.min(strip, board.width - left),
                    board.rows,
                    board.oddCells);
            for (Compiled part : parts) {
                launchStrip(stream, part, piece, scratch == null ? 0 : scratch.address());
            }
        }
    }

    /** The width of equal strips that fit the scratch memory, and do not take too long. */
    private long stripWords(Board board, long scratchBytes) {
        long widest = Math.max(THREADS * ALIGNMENT, MULTIPROCESSOR_GATES * multiprocessors / gates / board.rows);
        long bytesPerColumn = plan.scratchBytes(0, board.rows) / plan.scratchPitch(0);
        if (bytesPerColumn > 0) {
            widest = Math.min(widest, scratchBytes / bytesPerColumn - plan.scratchPitch(0));
        }
        long strips = Math.ceilDiv(board.width, widest - widest % ALIGNMENT);
        return Math.ceilDiv(board.width, strips * ALIGNMENT) * ALIGNMENT;
    }

    private void launchStrip(Stream stream, Compiled compiled, Board strip, long scratch) {
        int range = plan.range();
        long cells = strip.from;
        long pitch = strip.pitch;
        long planeWords = 0;
        if (compiled.part.weighs()) {
            pitch = plan.scratchPitch(strip.width);
            planeWords = pitch * plan.scratchRows(strip.rows);
            cells = scratch + ((2L * range + 1) * pitch + RangePlan.margin(range)) * Integer.BYTES;
            int down = Math.min(strip.rows + 2 * range, MAX_BLOCKS_DOWN);
            var shape = new Kernel.LaunchShape(blocks(pitch), Math.ceilDiv(down, 8), THREADS, 1);
            compiled.weigh.launch(stream, shape, strip.from, strip.pitch, cells, pitch, planeWords, strip.rows);
        }
        for (int i = 0; i < compiled.fields.size(); i++) {
            SumField field = compiled.part.sums().fields().get(i + 1);
            // A thread follows a running sum from row to row. Other fields can be shared out in any way.
            long stride = field.isRunning() ? pitch - field.carry().dx() : 64L * THREADS * multiprocessors;
            compiled.fields
                    .get(i)
                    .launch(stream, blocks(stride), THREADS, cells, pitch, planeWords, strip.rows, stride);
        }
        int across =
                blocks(Math.ceilDiv(strip.width, compiled.part.planned().shape().words()));
        // Stored fields hold the cells above a segment too, so their running sum cannot start anew below the first row.
        int segments = compiled.fields.isEmpty() ? Math.max(1, compiled.blocksToFill / across) : 1;
        int segmentRows = Math.ceilDiv(strip.rows, segments);
        compiled.step.launch(
                stream,
                new Kernel.LaunchShape(across, Math.ceilDiv(strip.rows, segmentRows), THREADS, 1),
                cells,
                pitch,
                planeWords,
                strip.from,
                strip.to,
                strip.pitch,
                strip.width,
                strip.rows,
                segmentRows,
                strip.oddCells);
    }

    private static int blocks(long threads) {
        return Math.toIntExact(Math.ceilDiv(threads, THREADS));
    }
}
