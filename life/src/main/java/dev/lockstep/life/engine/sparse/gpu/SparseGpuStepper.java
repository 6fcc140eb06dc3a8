package dev.lockstep.life.engine.sparse.gpu;

import dev.lockstep.life.cells.CellEdits;
import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.LeafCount;
import dev.lockstep.life.cells.Node;
import dev.lockstep.life.cells.Realigner;
import dev.lockstep.life.cells.Summary;
import dev.lockstep.life.engine.InitialState;
import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.TiledStepper;
import dev.lockstep.life.engine.sparse.gpu.TilePool.Chunk;
import dev.lockstep.life.engine.sparse.gpu.TilePool.Status;
import dev.lockstep.life.kernel.gpu.GpuTotals;
import dev.lockstep.life.raster.Canvas;
import dev.lockstep.life.rule.Topology;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.Profile.Phase;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.GpuResources;
import dev.lockstep.runtime.cuda.Stream;
import dev.lockstep.runtime.host.Workers;
import java.math.BigInteger;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/**
 * The sparse engine on a GPU, which steps only the tiles that can change.
 *
 * <p>The host queues a batch of passes and then reads 32 bytes of status. If a pass ran out of tiles, it was aborted
 * and the rest of the batch did nothing. The host then has the GPU sweep the empty tiles back into the pool, enlarges
 * the pool if that is not enough, and continues from that pass.
 */
public final class SparseGpuStepper implements TiledStepper {
    /**
     * The generations in a pass under a rule of range 1. A region sleeps if it repeats after two passes, and 30 is a multiple of the periods of
     * blinkers, pulsars, pentadecathlons and the commonest guns.
     */
    public static final int PASS_GENERATIONS = TileShape.HALO - 1;

    /** The host waits for the GPU about this often, to report progress and see whether it should stop. */
    private static final long BATCH_NANOS = 25_000_000;

    private static final int MAX_BATCH_PASSES = 512;

    /**
     * Bounds the time of a batch even if the whole pool wakes during it. An H100 steps this many tiles of Life in 0.3
     * s.
     */
    private static final int MAX_BATCH_TILES = 1 << 25;

    /** The free tiles that even the smallest pattern starts with, so that sweeps are rare. */
    private static final int SPARE_TILES = 256;

    /**
     * The number of the first pass. It is even, because the first cells are put in copy 0. It is not 0, which means "no
     * pass" on the GPU.
     */
    private static final long FIRST_PASS = 2;

    /** The length and starting phase of a pass. Two passes of the same kind map equal cells to equal cells. */
    private record PassKind(int generations, int phase) {
        static final PassKind UNKNOWN = new PassKind(0, 0);
    }

    private final Gpu gpu;
    private final Job job;
    private final int passGenerations;
    private final TileLattice lattice;
    private final GpuResources resources = new GpuResources();
    private final Stream stream;
    private final TilePool pool;
    private final GpuTotals totals;
    private final PoolKernels poolKernels;
    private final PassKernel passKernel;
    private @Nullable TileViewKernels viewKernels;

    private long done;
    private long nextPass = FIRST_PASS;
    private PassKind last = PassKind.UNKNOWN;
    private PassKind beforeLast = PassKind.UNKNOWN;
    private int batchPasses = 1;
    private long activeTiles;

    /** The pass before which the directory was last rebuilt, or 0 if it must be rebuilt before the next. */
    private long sweptAt;

    /** Loads a job, which it must {@linkplain #supports(Job) support}. */
    public SparseGpuStepper(Gpu gpu, Job job) {
        this(gpu, job, TileShape.choose(job.transition().planes()));
    }

    SparseGpuStepper(Gpu gpu, Job job, TileShape shape) {
        if (!supports(job)) {
            throw new IllegalArgumentException(
                    "sparse tiles on a GPU cannot run this rule on the grid " + job.topology());
        }
        this.gpu = gpu;
        passGenerations = PASS_GENERATIONS / job.transition().range();
        this.job = job.withoutStart();
        lattice = TileLattice.of(job, shape);
        job.requireHostMemory(TileUpload.BUFFER_BYTES);
        stream = resources.own(gpu.newStream());
        try {
            pool = resources.own(new TilePool(gpu, stream, shape, job.budget().gpuMemory()));
            // Check the memory before anything is compiled or realigned, so that a refusal is quick.
            pool.requireRoom(
                    switch (job.start()) {
                        case InitialState.Random random -> (double) lattice.tiles(random);
                        case InitialState.Given(Cells cells) ->
                            LeafCount.blocks(cells.root(), cells.level(), shape.level());
                    });
            totals = resources.own(new GpuTotals(gpu));
            var compiled = CompletableFuture.supplyAsync(
                    () -> new PassKernel(gpu, job.transition(), lattice), Workers::inBackground);
            poolKernels = job.profile().get(Phase.COMPILE, () -> new PoolKernels(gpu, stream, lattice, pool));
            load(job.start());
            passKernel = job.profile().get(Phase.COMPILE, compiled::join);
        } catch (RuntimeException | Error e) {
            resources.close();
            if (e instanceof CompletionException && e.getCause() instanceof RuntimeException cause) {
                throw cause;
            }
            throw e;
        }
    }

    /** Whether this engine supports a job's grid and rule. */
    public static boolean supports(Job job) {
        return supports(job.topology())
                && job.transition().range() <= PASS_GENERATIONS
                && !job.transition().dependsOnParity();
    }

    /** Whether this engine supports a grid: a plane or an unshifted torus, bounded or not along either axis. */
    public static boolean supports(Topology grid) {
        return grid.kind() == Topology.Kind.PLANE
                || (grid.kind() == Topology.Kind.TORUS && grid.shiftX() == 0 && grid.shiftY() == 0);
    }

    private void load(InitialState start) {
        switch (start) {
            case InitialState.Random random -> poolKernels.fill(firstChunk(lattice.tiles(random)), random);
            case InitialState.Given(Cells cells) -> {
                Node root = Realigner.square(cells, lattice.left(), lattice.top(), lattice.level());
                double tiles =
                        LeafCount.blocks(root, lattice.level(), lattice.shape().level());
                TileUpload.write(root, lattice, stream, firstChunk((long) tiles));
            }
        }
        activeTiles = (long) pool.capacity() - sweep();
    }

    private Chunk firstChunk(long tiles) {
        pool.requireRoom((double) tiles);
        return pool.grow((int) Math.max(tiles, Math.min(tiles + tiles / 4 + SPARE_TILES, pool.addableTiles())));
    }

    /**
     * The number of cells in the tiles that the last pass stepped. Before the first pass, every tile with cells counts.
     */
    @Override
    public long activeCells() {
        return activeTiles << (2 * lattice.shape().level());
    }

    @Override
    public long heldCells() {
        return (long) pool.capacity() << (2 * lattice.shape().level());
    }

    /** The GPU memory that it uses, including an allowance for the driver. */
    @Override
    public long bytes() {
        return pool.bytes();
    }

    @Override
    public void advance(long generations, Monitor monitor) {
        long end = done + generations;
        while (done < end && !monitor.cancelled()) {
            if (sweptAt == 0) {
                sweep();
            }
            // A short pass wakes every tile. It comes first, so that afterwards activeCells() reflects the pattern.
            int remainder = (int) ((end - done) % passGenerations);
            Status status = remainder > 0
                    ? runBatch(remainder, 1)
                    : runBatch(passGenerations, (int) Math.min(batchPasses, (end - done) / passGenerations));
            if (status.abortedPass() != 0) {
                makeRoom(status);
            } else if (status.listedFor(nextPass) == 0
                    && last.generations == passGenerations
                    && beforeLast.generations == passGenerations) {
                // Everything sleeps, so any two more passes would change nothing.
                done = end - (end - done) % (2L * passGenerations);
            }
            monitor.progress(1 - (double) (end - done) / generations);
        }
    }

    private Status runBatch(int generations, int passes) {
        long start = System.nanoTime();
        for (int i = 0; i < passes; i++) {
            var kind = new PassKind(generations, job.phaseAfter(done + (long) i * generations));
            if (!kind.equals(beforeLast)) {
                poolKernels.wakeAll(nextPass + i);
            }
            passKernel.launch(stream, pool, nextPass + i, generations, kind.phase);
            beforeLast = last;
            last = kind;
        }
        Status status = pool.status();
        long finished = status.abortedPass() == 0 ? passes : status.abortedPass() - nextPass;
        activeTiles = status.listedFor(status.abortedPass() == 0 ? nextPass + passes - 1 : status.abortedPass());
        nextPass += finished;
        done += finished * generations;

        long passesInTime = Math.max(1, finished) * BATCH_NANOS / Math.max(1, System.nanoTime() - start);
        int maxPasses = Math.clamp(MAX_BATCH_TILES / pool.capacity(), 1, MAX_BATCH_PASSES);
        batchPasses = Math.clamp(Math.min(passesInTime, 2L * batchPasses), 1, maxPasses);
        return status;
    }

    /** Frees or adds tiles, so that the aborted pass can be tried again. */
    private void makeRoom(Status status) {
        boolean sweepIsNoHelp = sweptAt == nextPass;
        sweptAt = 0;
        if (status.outOfRange()) {
            throw TileLattice.tooWide("the pattern has moved too far", lattice.shape());
        }
        // With a quarter of the pool free, the next sweep is far enough off to cost little.
        if (sweepIsNoHelp || sweep() < pool.capacity() / 4) {
            int more = Math.min(Math.max(pool.capacity() / 2, SPARE_TILES), pool.addableTiles());
            if (more > 0) {
                sweptAt = 0;
                pool.grow(more);
            } else if (sweepIsNoHelp) {
                throw pool.outOfMemory();
            }
        }
    }

    /**
     * Frees the empty tiles, and returns how many tiles are free. The lists are lost, so the next two passes step
     * everything.
     */
    private int sweep() {
        poolKernels.sweep(nextPass);
        last = PassKind.UNKNOWN;
        beforeLast = PassKind.UNKNOWN;
        sweptAt = nextPass;
        return pool.status().freeTiles();
    }

    @Override
    public long generations() {
        return done;
    }

    @Override
    public Summary summary() {
        return totals.measure(stream, () -> poolKernels.summarize(nextPass, totals))
                .toSummary()
                .translate(lattice.left(), lattice.top());
    }

    @Override
    public BigInteger population() {
        return BigInteger.valueOf(totals.measure(stream, () -> viewKernels().count(nextPass, totals))
                .population());
    }

    @Override
    public void draw(Canvas canvas) {
        viewKernels().draw(nextPass, canvas);
    }

    @Override
    public Optional<Cells> exchange(CellEdits list) {
        return list.relativeTo(lattice.left(), lattice.top())
                .flatMap(cells -> viewKernels()
                        .positions(cells)
                        .filter(positions -> ensureFreeTiles(positions.length / CellEdits.FIELDS))
                        .map(positions -> {
                            viewKernels().exchange(nextPass, positions, cells);
                            sweptAt = 0;
                            return list.withStates(cells);
                        }));
    }

    /** Sweeps, and enlarges the pool if it must. Returns whether the given number of tiles is free then. */
    private boolean ensureFreeTiles(int tiles) {
        int lacking = tiles - sweep();
        if (lacking > 0 && lacking <= pool.addableTiles()) {
            sweptAt = 0;
            pool.grow(Math.min(lacking + SPARE_TILES, pool.addableTiles()));
            lacking = tiles - sweep();
        }
        return lacking <= 0;
    }

    private TileViewKernels viewKernels() {
        if (viewKernels == null) {
            viewKernels = job.profile()
                    .get(Phase.COMPILE, () -> new TileViewKernels(gpu, stream, lattice, pool, poolKernels));
        }
        return viewKernels;
    }

    @Override
    public Cells snapshot() {
        return new TileDownload(lattice, stream, job.workers(), (int) (nextPass % 2)).read(pool);
    }

    @Override
    public void close() {
        resources.close();
    }
}
