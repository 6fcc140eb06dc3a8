package dev.lockstep.life.engine.dense.gpu;

import dev.lockstep.life.cells.PartialSummary;
import dev.lockstep.life.engine.InitialState;
import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.UnfoldedGrid;
import dev.lockstep.life.engine.dense.BitRows;
import dev.lockstep.life.kernel.gpu.GpuRule;
import dev.lockstep.life.kernel.gpu.GpuTotals;
import dev.lockstep.life.kernel.gpu.RangePlan;
import dev.lockstep.life.rule.Transition;
import dev.lockstep.runtime.Profile.Phase;
import dev.lockstep.runtime.cuda.DeviceBuffer;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.GpuResources;
import dev.lockstep.runtime.cuda.Graph;
import dev.lockstep.runtime.cuda.Stream;
import dev.lockstep.runtime.host.Workers;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A bounded board on a GPU, with the kernels that work on it. It has two buffers, which swap roles after every pass.
 * All work is queued on one stream, and only {@link #summarize} waits for it.
 */
public final class GpuBoard {
    /** The passes in one CUDA graph. The number is even, so that the buffers have the same roles after it as before. */
    private static final int GRAPH_PASSES = 32;

    private record GraphKey(StepKernel kernel, DeviceBuffer first) {}

    private final Stream stream;
    private final GpuResources owner;
    private final int phases;
    private final GpuTotals totals;
    private final CellKernels cellKernels;
    private final EdgeKernel edgeKernel;
    private final BoardKernels stepKernels;
    private final @Nullable RegisterTiles tiles;
    private final Map<GraphKey, Graph> graphs = new HashMap<>();
    private DeviceBuffer current;
    private DeviceBuffer spare;

    /**
     * Allocates an empty board for the job's rule and grid. The owner closes what it allocates.
     *
     * @param spareBytes how much memory it may take beyond its {@link #bytes}, if that makes it faster
     */
    public GpuBoard(Gpu gpu, Job job, Stream stream, GpuResources owner, ForcedShapes forced, long spareBytes) {
        this.stream = stream;
        this.owner = owner;
        phases = job.transition().phases();
        BoardLayout layout = layout(job);
        UnfoldedGrid unfolded = UnfoldedGrid.of(job.topology());
        boolean mayUseTiles =
                RegisterTiles.support(job.topology()) && forced.circuit().isEmpty() && layout.range() == 1;
        long bufferBytes =
                mayUseTiles ? RegisterTiles.bufferBytes(layout, forced.tiling(), spareBytes) : layout.bufferBytes();
        current = owner.own(gpu.allocate(bufferBytes));
        spare = owner.own(gpu.allocate(bufferBytes));
        totals = owner.own(new GpuTotals(gpu));
        DeviceBuffer tables = owner.own(gpu.allocate(EdgeKernel.tableBytes(layout)));
        // The search for the rule's circuit goes on while the kernels that serve every rule compile.
        CompletableFuture<BoardKernels> search = RangePlan.serves(job.transition())
                ? CompletableFuture.completedFuture(rangeKernels(gpu, job, forced, spareBytes))
                : CompletableFuture.supplyAsync(
                        () -> new StepKernels(gpu, job, layout, unfolded, forced.circuit()), Workers::inBackground);
        cellKernels = job.profile().get(Phase.COMPILE, () -> new CellKernels(gpu, stream, layout));
        edgeKernel = job.profile().get(Phase.COMPILE, () -> new EdgeKernel(gpu, stream, layout, unfolded, tables));
        stepKernels = job.profile().get(Phase.COMPILE, search::join);
        tiles = mayUseTiles
                        && stepKernels instanceof StepKernels pipeline
                        && pipeline.rule().isCircuit()
                ? registerTiles(gpu, layout, unfolded.hasDeadEdges(), pipeline, forced.tiling(), bufferBytes)
                : null;
        stream.clear(current);
        stream.clear(spare);
        placeAt(job.topology().left(), job.topology().top());
    }

    private @Nullable RegisterTiles registerTiles(
            Gpu gpu,
            BoardLayout layout,
            boolean deadEdges,
            StepKernels pipeline,
            Optional<RegisterTiling> forced,
            long bufferBytes) {
        GpuRule rule = pipeline.rule();
        double gates = rule.exactGates() + (deadEdges ? layout.planes() : 0);
        return forced.or(() -> new RegisterTileChooser(layout, gates, gpu.multiprocessors(), pipeline.stages())
                        .choose(bufferBytes))
                .map(tiling -> new RegisterTiles(
                        layout,
                        forced.isPresent(),
                        () -> new RegisterTileKernels(gpu, stream, owner, layout, tiling, rule, deadEdges)))
                .orElse(null);
    }

    private BoardKernels rangeKernels(Gpu gpu, Job job, ForcedShapes forced, long spareBytes) {
        BoardLayout layout = layout(job);
        var plan = new RangePlan(job.transition(), layout.width(), layout.slabRows(), forced.range());
        long least = plan.minScratchBytes(layout.width(), layout.slabRows());
        long bytes = Math.min(
                plan.scratchBytes(layout.width(), layout.slabRows()),
                least + Math.min(spareBytes, gpu.freeMemory() / 2));
        return new RangeBoardKernels(gpu, job, layout, plan, bytes == 0 ? null : owner.own(gpu.allocate(bytes)));
    }

    static BoardLayout layout(Job job) {
        return new BoardLayout(
                job.topology().width(),
                job.topology().height(),
                job.transition().planes(),
                job.transition().range());
    }

    /** The GPU memory that a board takes, including an allowance for the driver. */
    public static long bytes(BoardLayout layout, Transition transition) {
        long scratch = RangePlan.serves(transition)
                ? RangePlan.scratchToSetAside(transition, layout.width(), layout.slabRows())
                : 0;
        return 2 * layout.bufferBytes() + EdgeKernel.tableBytes(layout) + scratch + GpuResources.DRIVER_BYTES;
    }

    /** Says where the top-left cell lies in the pattern, if that is not at the corner of the job's grid. */
    public void placeAt(long left, long top) {
        stepKernels.setOddOrigin((left + top) % 2 != 0);
    }

    /** The gates that a generation of 32 cells costs. */
    public int gates() {
        return stepKernels.gates();
    }

    /** The buffer that is free between passes. It can hold the board as {@link BitRows}. */
    DeviceBuffer spare() {
        useTileLayout(false);
        return spare;
    }

    /** The buffer that holds the cells, until the next pass. */
    DeviceBuffer current() {
        useTileLayout(false);
        return current;
    }

    GpuTotals totals() {
        return totals;
    }

    /**
     * Generates a soup on a board whose top-left cell is at (left, top). The board must have held nothing but soups.
     */
    public void fill(InitialState.Random soup, long left, long top) {
        cellKernels.fill(current(), left, top, soup);
    }

    /** Sets the cells from {@link BitRows}. */
    public void fromRows(DeviceBuffer rows) {
        cellKernels.fromRows(rows, current());
    }

    /** Writes the cells as {@link BitRows}. */
    public void toRows(DeviceBuffer rows) {
        cellKernels.toRows(current(), rows);
    }

    /** Measures the cells of a rectangle, in the board's coordinates. Its right and bottom bounds are exclusive. */
    public PartialSummary summarize(int left, int top, int right, int bottom) {
        return totals.measure(stream, () -> cellKernels.summarize(current(), left, top, right, bottom, totals));
    }

    /** Compiles every kernel that {@link #step} needs for the given generations. */
    public void prepare(long generations, int phase) {
        stepKernels.compileFor(generations, phase);
    }

    /** Compiles every kernel that {@link #nextKernel} will return during the given generations. */
    void prepareNext(long generations, int phase) {
        if (tiles != null && tiles.take(generations)) {
            tiles.kernels().next(generations, phase);
        } else {
            stepKernels.compileFor(generations, phase);
        }
    }

    /** Queues all the passes for the given generations, without register tiles. */
    public void step(int generations, int firstPhase) {
        for (int done = 0; done < generations; ) {
            StepKernel kernel = stepKernels.next(generations - done, (firstPhase + done) % phases);
            int count = kernel.generations() == 1 ? 1 : (generations - done) / kernel.generations();
            queue(kernel, count);
            done += count * kernel.generations();
        }
    }

    StepKernel nextKernel(long generations, int phase) {
        return tiles != null && tiles.take(generations)
                ? tiles.kernels().next(generations, phase)
                : stepKernels.next(generations, phase);
    }

    void queue(StepKernel kernel, long count) {
        useTileLayout(kernel instanceof RegisterTileKernels.Pass);
        for (long i = 0; i < count / GRAPH_PASSES; i++) {
            graphs.computeIfAbsent(
                            new GraphKey(kernel, current),
                            _ -> owner.own(stream.capture(() -> launch(kernel, GRAPH_PASSES))))
                    .launch(stream);
        }
        launch(kernel, (int) (count % GRAPH_PASSES));
    }

    /** Copies the cells to the layout of register tiles or back, unless they are in the wanted one. */
    private void useTileLayout(boolean wanted) {
        if (tiles != null && tiles.holdCells() != wanted) {
            DeviceBuffer from = current;
            if (wanted) {
                tiles.kernels().toTiles(from, spare);
            } else {
                tiles.kernels().fromTiles(from, spare);
            }
            tiles.setHoldCells(wanted);
            current = spare;
            spare = from;
        }
    }

    private void launch(StepKernel kernel, int count) {
        for (int i = 0; i < count; i++) {
            DeviceBuffer from = current;
            if (kernel.reach() > 0) {
                edgeKernel.launch(stream, from, kernel.reach());
            }
            kernel.launch(stream, from, spare, edgeKernel.slabsInside());
            current = spare;
            spare = from;
        }
    }
}
