package dev.lockstep.life.engine.gpu;

import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.Summary;
import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.Start;
import dev.lockstep.life.engine.Stepper;
import dev.lockstep.life.engine.dense.Edges;
import dev.lockstep.life.rule.Topology;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.Profile.Phase;
import dev.lockstep.runtime.cuda.DeviceBuffer;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.Graph;
import dev.lockstep.runtime.cuda.Stream;
import dev.lockstep.runtime.host.Workers;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A bounded board on a GPU, in two buffers that change places after every pass. */
public final class GpuStepper implements Stepper {
    /** Passes in a graph: an even number, so that the buffers end as they began. */
    private static final int GRAPH_PASSES = 32;

    /** The host waits for the card about this often, to report progress and see whether it should stop. */
    private static final long BATCH_NANOS = 25_000_000;

    /** What the driver takes beside our buffers, as it loads kernels and rounds allocations up. */
    private static final long DRIVER_BYTES = 16 << 20;

    private record GraphKey(StepKernel kernel, DeviceBuffer first) {}

    private final Gpu gpu;
    private final Job job;
    private final Layout layout;
    private final Resources resources = new Resources();
    private final Stream stream;
    private final DeviceBuffer totals;
    private final CellKernels cellKernels;
    private final EdgeKernel edgeKernel;
    private final Passes passes;
    private final Map<GraphKey, Graph> graphs = new HashMap<>();
    private DeviceBuffer current;
    private DeviceBuffer spare;
    private long done;
    private long batchPasses = 1;

    private @Nullable Ferry ferry;

    /** A third copy of the board, from which a snapshot leaves while the other two go on. */
    private @Nullable DeviceBuffer staging;

    private CompletableFuture<?> download = CompletableFuture.completedFuture(Cells.EMPTY);

    public GpuStepper(Gpu gpu, Job job) {
        this(gpu, job, Optional.empty());
    }

    /** With {@code forced}, uses that shape whatever the board and the card, if the grid allows its depth. */
    public GpuStepper(Gpu gpu, Job job, Optional<Shape> forced) {
        this.gpu = gpu;
        this.job = job;
        Topology grid = job.topology();
        layout = new Layout(grid.width(), grid.height(), job.transition().planes());
        gpu.requireMemory(
                "a " + grid.width() + "x" + grid.height() + " board",
                steppingBytes(),
                job.budget().gpuMemory());
        job.requireHostMemory(Ferry.hostBytes(layout));
        Edges edges = Edges.of(grid);
        stream = resources.own(gpu.newStream());
        try {
            current = resources.own(gpu.allocate(layout.bufferBytes()));
            spare = resources.own(gpu.allocate(layout.bufferBytes()));
            totals = resources.own(gpu.allocate(CellKernels.TOTALS_BYTES));
            DeviceBuffer tables = resources.own(gpu.allocate(EdgeKernel.tableBytes(layout)));
            // The search for the rule's circuit goes on while the kernels that serve every rule compile.
            var search = CompletableFuture.supplyAsync(
                    () -> new Passes(gpu, job, layout, edges, forced), Workers::inBackground);
            cellKernels = job.profile().get(Phase.COMPILE, () -> new CellKernels(gpu, stream, layout));
            edgeKernel = job.profile().get(Phase.COMPILE, () -> new EdgeKernel(gpu, stream, layout, edges, tables));
            passes = job.profile().get(Phase.COMPILE, search::join);
            load();
        } catch (RuntimeException | Error e) {
            resources.close();
            throw e;
        }
    }

    private long steppingBytes() {
        return 2 * layout.bufferBytes() + EdgeKernel.tableBytes(layout) + DRIVER_BYTES;
    }

    private void load() {
        stream.clear(current);
        stream.clear(spare);
        switch (job.start()) {
            case Start.Random random -> cellKernels.fill(current, job.topology(), random);
            case Start.Given(Cells cells) -> {
                ferry().waitFor(stream);
                ferry().upload(cells, job.topology(), spare);
                cellKernels.fromRows(spare, current);
            }
        }
        stream.synchronize();
    }

    @Override
    public void prepare(long generations) {
        passes.compileFor(generations, job.phaseAfter(done));
    }

    @Override
    public void advance(long generations, Monitor monitor) {
        long end = done + generations;
        while (done < end && !monitor.cancelled()) {
            int phase = job.phaseAfter(done);
            StepKernel kernel = passes.next(end - done, phase);
            // A single step of a rule with two tables needs the other kernel next.
            boolean repeats = job.phaseAfter(done + kernel.generations()) == phase;
            long count = repeats ? Math.min(batchPasses, (end - done) / kernel.generations()) : 1;
            long start = System.nanoTime();
            queue(kernel, count);
            stream.synchronize();
            long elapsed = System.nanoTime() - start;
            if (count == batchPasses && elapsed < BATCH_NANOS / 2) {
                batchPasses *= 2;
            } else if (elapsed > 4 * BATCH_NANOS) {
                batchPasses = Math.max(1, batchPasses / 2);
            }
            done += count * kernel.generations();
            monitor.progress(1 - (double) (end - done) / generations);
        }
    }

    @Override
    public long generations() {
        return done;
    }

    private void queue(StepKernel kernel, long count) {
        for (long i = 0; i < count / GRAPH_PASSES; i++) {
            graphs.computeIfAbsent(
                            new GraphKey(kernel, current),
                            _ -> resources.own(stream.capture(() -> launch(kernel, GRAPH_PASSES))))
                    .launch(stream);
        }
        launch(kernel, (int) (count % GRAPH_PASSES));
    }

    private void launch(StepKernel kernel, int count) {
        for (int i = 0; i < count; i++) {
            DeviceBuffer from = current;
            edgeKernel.launch(stream, from, kernel.generations());
            kernel.launch(stream, from, spare, edgeKernel.bandsInside());
            current = spare;
            spare = from;
        }
    }

    @Override
    public Summary summary() {
        return cellKernels.tally(current, totals).summary().translate(left(), top());
    }

    @Override
    public Cells snapshot() {
        return stage(spare).download(spare).translate(left(), top());
    }

    @Override
    public CompletableFuture<Cells> snapshotInBackground() {
        long bytes = layout.rowsBytes();
        if (staging == null
                && steppingBytes() + bytes <= job.budget().gpuMemory()
                && bytes + DRIVER_BYTES <= gpu.freeMemory()) {
            staging = resources.own(gpu.allocate(bytes));
        }
        DeviceBuffer rows = staging;
        if (rows == null) {
            return Stepper.super.snapshotInBackground();
        }
        Ferry loaded = stage(rows);
        CompletableFuture<Cells> cells = CompletableFuture.supplyAsync(
                () -> job.profile()
                        .get(Phase.DOWNLOAD, () -> loaded.download(rows).translate(left(), top())),
                Workers::inBackground);
        // What is kept here must not hold on to the cells, nor be cancelled by the caller.
        download = cells.handle((_, _) -> Cells.EMPTY);
        return cells.copy();
    }

    /** Copies the board to a buffer as rows, and returns the ferry, which will wait for that copy. */
    private Ferry stage(DeviceBuffer rows) {
        job.profile().run(Phase.WAITING, download::join);
        cellKernels.toRows(current, rows);
        ferry().waitFor(stream);
        return ferry();
    }

    private Ferry ferry() {
        if (ferry == null) {
            ferry = new Ferry(gpu, resources, layout, job.workers());
        }
        return ferry;
    }

    private BigInteger left() {
        return BigInteger.valueOf(job.topology().left());
    }

    private BigInteger top() {
        return BigInteger.valueOf(job.topology().top());
    }

    @Override
    public void close() {
        download.join();
        resources.close();
    }
}
