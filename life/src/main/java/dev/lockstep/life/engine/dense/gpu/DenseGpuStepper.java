package dev.lockstep.life.engine.dense.gpu;

import dev.lockstep.life.cells.CellEdits;
import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.Summary;
import dev.lockstep.life.engine.InitialState;
import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.Stepper;
import dev.lockstep.life.kernel.gpu.GpuTotals;
import dev.lockstep.life.raster.Canvas;
import dev.lockstep.life.raster.DrawingPass;
import dev.lockstep.life.raster.GpuCanvas;
import dev.lockstep.life.rule.Topology;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.Profile.Phase;
import dev.lockstep.runtime.cuda.DeviceBuffer;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.GpuResources;
import dev.lockstep.runtime.cuda.Stream;
import dev.lockstep.runtime.host.Workers;
import java.math.BigInteger;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The engine for a bounded board that stays in a GPU's memory. */
public final class DenseGpuStepper implements Stepper {
    /** The host waits for the GPU about this often, to report progress and see whether it should stop. */
    private static final long BATCH_NANOS = 25_000_000;

    private final Gpu gpu;
    private final Job job;
    private final BoardLayout layout;
    private final long boardBytes;
    private final GpuResources resources = new GpuResources();
    private final Stream stream;
    private final GpuBoard board;
    private long done;
    private long batchPasses = 1;

    private @Nullable RowTransfer rowTransfer;
    private @Nullable ViewKernels viewKernels;

    /** A third copy of the board, from which a snapshot is downloaded while stepping goes on in the other two. */
    private @Nullable DeviceBuffer staging;

    private CompletableFuture<?> download = CompletableFuture.completedFuture(Cells.EMPTY);

    public DenseGpuStepper(Gpu gpu, Job job) {
        this(gpu, job, ForcedShapes.NONE);
    }

    /**
     * If {@code forced} is present, uses that kernel shape whatever the board and the GPU, provided that the grid
     * allows its number of stages.
     */
    public DenseGpuStepper(Gpu gpu, Job job, Optional<KernelShape> forced) {
        this(gpu, job, new ForcedShapes(forced, Optional.empty(), Optional.empty()));
    }

    public DenseGpuStepper(Gpu gpu, Job job, ForcedShapes forced) {
        this.gpu = gpu;
        this.job = job;
        Topology grid = job.topology();
        layout = GpuBoard.layout(job);
        boardBytes = GpuBoard.bytes(layout, job.transition());
        gpu.requireMemory(
                "a " + grid.width() + "x" + grid.height() + " board",
                boardBytes,
                job.budget().gpuMemory());
        job.requireHostMemory(RowTransfer.hostBytes(layout));
        stream = resources.own(gpu.newStream());
        // What a snapshot's copy of the board would need is left free.
        long spareBytes = Math.max(0, job.budget().gpuMemory() - boardBytes - layout.rowsBytes());
        try {
            board = new GpuBoard(gpu, job, stream, resources, forced, spareBytes);
            load();
        } catch (RuntimeException | Error e) {
            resources.close();
            throw e;
        }
    }

    /**
     * Whether this engine supports a job's grid. The banded engine uses the same kernels, and supports the
     * same jobs.
     */
    public static boolean supports(Job job) {
        return job.topology().isBounded();
    }

    /** Whether the job's bounded board fits both the GPU's free memory and the job's limit. This compiles nothing. */
    public static boolean fits(Gpu gpu, Job job) {
        return GpuBoard.bytes(GpuBoard.layout(job), job.transition())
                <= Math.min(gpu.freeMemory(), job.budget().gpuMemory());
    }

    private void load() {
        Topology grid = job.topology();
        switch (job.start()) {
            case InitialState.Random random -> board.fill(random, grid.left(), grid.top());
            case InitialState.Given(Cells cells) -> {
                rowTransfer().waitFor(stream);
                rowTransfer().upload(cells, grid, board.spare());
                board.fromRows(board.spare());
            }
        }
        stream.synchronize();
    }

    @Override
    public void prepare(long generations) {
        board.prepareNext(generations, job.phaseAfter(done));
    }

    @Override
    public void advance(long generations, Monitor monitor) {
        long end = done + generations;
        while (done < end && !monitor.cancelled()) {
            int phase = job.phaseAfter(done);
            StepKernel kernel = board.nextKernel(end - done, phase);
            // Under a rule with two phases, a single step needs the other phase's kernel next.
            boolean repeats = job.phaseAfter(done + kernel.generations()) == phase;
            long count = repeats ? Math.min(batchPasses, (end - done) / kernel.generations()) : 1;
            long start = System.nanoTime();
            board.queue(kernel, count);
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

    @Override
    public Summary summary() {
        return board.summarize(0, 0, layout.width(), layout.height())
                .toSummary()
                .translate(left(), top());
    }

    @Override
    public BigInteger population() {
        GpuTotals totals = board.totals();
        return BigInteger.valueOf(totals.measure(stream, () -> viewKernels().count(board.current(), totals))
                .population());
    }

    @Override
    public void draw(Canvas canvas) {
        ViewKernels kernels = viewKernels();
        GpuCanvas gpuCanvas = canvas.onGpu(gpu);
        for (DrawingPass pass : canvas.passes()) {
            kernels.draw(board.current(), gpuCanvas, pass, canvas.columns(left()), canvas.rows(top()));
            gpuCanvas.finish(pass, stream);
        }
    }

    @Override
    public Optional<Cells> exchange(CellEdits list) {
        return list.relativeTo(left(), top()).map(cells -> {
            viewKernels().exchange(board.current(), cells);
            return list.withStates(cells);
        });
    }

    private ViewKernels viewKernels() {
        if (viewKernels == null) {
            viewKernels = job.profile().get(Phase.COMPILE, () -> new ViewKernels(gpu, stream, layout));
        }
        return viewKernels;
    }

    @Override
    public Cells snapshot() {
        DeviceBuffer rows = board.spare();
        return prepareDownload(rows).download(rows).translate(left(), top());
    }

    @Override
    public CompletableFuture<Cells> snapshotInBackground() {
        long bytes = layout.rowsBytes();
        if (staging == null
                && boardBytes + bytes <= job.budget().gpuMemory()
                && bytes + GpuResources.DRIVER_BYTES <= gpu.freeMemory()) {
            staging = resources.own(gpu.allocate(bytes));
        }
        DeviceBuffer rows = staging;
        if (rows == null) {
            return Stepper.super.snapshotInBackground();
        }
        RowTransfer transfer = prepareDownload(rows);
        CompletableFuture<Cells> cells = CompletableFuture.supplyAsync(
                () -> job.profile()
                        .get(Phase.DOWNLOAD, () -> transfer.download(rows).translate(left(), top())),
                Workers::inBackground);
        // The future that is kept here must not hold on to the cells, and the caller must not be able to cancel it.
        download = cells.handle((_, _) -> Cells.EMPTY);
        return cells.copy();
    }

    /** Queues a copy of the board into a buffer as rows, and returns the transfer, which will wait for that copy. */
    private RowTransfer prepareDownload(DeviceBuffer rows) {
        job.profile().run(Phase.WAITING, download::join);
        board.toRows(rows);
        rowTransfer().waitFor(stream);
        return rowTransfer();
    }

    private RowTransfer rowTransfer() {
        if (rowTransfer == null) {
            rowTransfer = new RowTransfer(gpu, resources, layout, job.workers());
        }
        return rowTransfer;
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
