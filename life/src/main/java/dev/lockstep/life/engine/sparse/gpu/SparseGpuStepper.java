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
import dev.lockstep.life.engine.sparse.gpu.TilePool.Block;
import dev.lockstep.life.engine.sparse.gpu.TilePool.Status;
import dev.lockstep.life.kernel.gpu.GpuTotals;
import dev.lockstep.life.raster.Canvas;
import dev.lockstep.life.rule.Topology;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.Profile.Phase;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.Resources;
import dev.lockstep.runtime.cuda.Stream;
import dev.lockstep.runtime.host.Workers;
import java.math.BigInteger;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/**
 * Tiles on a GPU, of which only those that can change are stepped.
 *
 * <p>The host queues a batch of passes, one launch each, and then reads 32 bytes of status. If a pass ran out of tiles,
 * the rest of the batch did nothing. The host then has the card sweep the empty tiles back into the pool, adds to the
 * pool if that is not enough, and goes on from that pass.
 */
public final class SparseGpuStepper implements TiledStepper {
    /**
     * The generations in a pass under a rule of range 1. A region sleeps if it repeats after two passes, and 30 is a multiple of the periods of
     * blinkers, pulsars, pentadecathlons and the commonest guns.
     */
    public static final int PASS_GENERATIONS = TileShape.HALO - 1;

    /** The host waits for the card about this often, to report progress and see whether it should stop. */
    private static final long BATCH_NANOS = 25_000_000;

    private static final int MAX_BATCH_PASSES = 512;

    /** Bounds a batch even if the whole pool wakes during it. An H100 steps this many tiles of Life in 0.3 s. */
    private static final int MAX_BATCH_TILES = 1 << 25;

    /** Tiles that even the smallest pattern starts with, so that sweeps are rare. */
    private static final int SPARE_TILES = 256;

    /** Even, since a first state is put in copy 0, and not 0, which the card takes for no pass. */
    private static final long FIRST_PASS = 2;

    /** What decides how a pass maps one state to the next. */
    private record Stride(int generations, int phase) {
        static final Stride UNKNOWN = new Stride(0, 0);
    }

    private final Gpu gpu;
    private final Job job;
    private final int passGenerations;
    private final TileLattice lattice;
    private final Resources resources = new Resources();
    private final Stream stream;
    private final TilePool pool;
    private final GpuTotals totals;
    private final PoolKernels poolKernels;
    private final PassKernel passKernel;
    private @Nullable TileViewKernels viewKernels;

    private long done;
    private long nextPass = FIRST_PASS;
    private Stride last = Stride.UNKNOWN;
    private Stride beforeLast = Stride.UNKNOWN;
    private int batchPasses = 1;
    private long activeTiles;

    /** The pass before which the directory was last made, or 0 if it is no longer to be trusted. */
    private long sweptAt;

    /** Takes a job that it {@link #supports(Job)}. */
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
        job.requireHostMemory(TileUpload.LOAD_BYTES);
        stream = resources.own(gpu.newStream());
        try {
            pool = resources.own(new TilePool(gpu, stream, shape, job.budget().gpuMemory()));
            // Before anything is compiled or realigned, so that a refusal is quick.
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

    /** Whether it runs a job's grid and rule. */
    public static boolean supports(Job job) {
        return supports(job.topology()) && job.transition().range() <= PASS_GENERATIONS;
    }

    /** Whether it takes a grid: a plane or an unshifted torus, with or without an end either way. */
    public static boolean supports(Topology grid) {
        return grid.kind() == Topology.Kind.PLANE
                || (grid.kind() == Topology.Kind.TORUS && grid.shiftX() == 0 && grid.shiftY() == 0);
    }

    private void load(InitialState start) {
        switch (start) {
            case InitialState.Random random -> poolKernels.fill(firstBlock(lattice.tiles(random)), random);
            case InitialState.Given(Cells cells) -> {
                Node root = Realigner.square(cells, lattice.left(), lattice.top(), lattice.level());
                double tiles =
                        LeafCount.blocks(root, lattice.level(), lattice.shape().level());
                TileUpload.write(root, lattice, stream, firstBlock((long) tiles));
            }
        }
        activeTiles = (long) pool.capacity() - sweep();
    }

    private Block firstBlock(long tiles) {
        pool.requireRoom((double) tiles);
        return pool.grow((int) Math.max(tiles, Math.min(tiles + tiles / 4 + SPARE_TILES, pool.room())));
    }

    /** The area of the tiles that the last pass stepped, or before the first pass of those that hold cells. */
    @Override
    public long activeCells() {
        return activeTiles << (2 * lattice.shape().level());
    }

    @Override
    public long heldCells() {
        return (long) pool.capacity() << (2 * lattice.shape().level());
    }

    /** With an allowance for the driver. */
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
            // A short pass wakes every tile. It comes first, so that activeCells() tells of the pattern.
            int odd = (int) ((end - done) % passGenerations);
            Status status = odd > 0
                    ? runBatch(odd, 1)
                    : runBatch(passGenerations, (int) Math.min(batchPasses, (end - done) / passGenerations));
            if (status.haltedAt() != 0) {
                makeRoom(status);
            } else if (status.listedFor(nextPass) == 0
                    && last.generations == passGenerations
                    && beforeLast.generations == passGenerations) {
                // Everything sleeps, so any two more passes would change nothing.
                done = end - (end - done) % (2 * passGenerations);
            }
            monitor.progress(1 - (double) (end - done) / generations);
        }
    }

    private Status runBatch(int generations, int passes) {
        long start = System.nanoTime();
        for (int i = 0; i < passes; i++) {
            var stride = new Stride(generations, job.phaseAfter(done + (long) i * generations));
            if (!stride.equals(beforeLast)) {
                poolKernels.wakeAll(nextPass + i);
            }
            passKernel.launch(stream, pool, nextPass + i, generations, stride.phase);
            beforeLast = last;
            last = stride;
        }
        Status status = pool.status();
        long finished = status.haltedAt() == 0 ? passes : status.haltedAt() - nextPass;
        activeTiles = status.listedFor(status.haltedAt() == 0 ? nextPass + passes - 1 : status.haltedAt());
        nextPass += finished;
        done += finished * generations;

        long timely = Math.max(1, finished) * BATCH_NANOS / Math.max(1, System.nanoTime() - start);
        int most = Math.clamp(MAX_BATCH_TILES / pool.capacity(), 1, MAX_BATCH_PASSES);
        batchPasses = Math.clamp(Math.min(timely, 2L * batchPasses), 1, most);
        return status;
    }

    /** Readies the pool for another try at the pass that halted. */
    private void makeRoom(Status status) {
        boolean sweepIsNoHelp = sweptAt == nextPass;
        sweptAt = 0;
        if (status.outOfRange()) {
            throw TileLattice.tooWide("the pattern has moved too far", lattice.shape());
        }
        // With a quarter of the pool free, the next sweep is far enough off to cost little.
        if (sweepIsNoHelp || sweep() < pool.capacity() / 4) {
            int more = Math.min(Math.max(pool.capacity() / 2, SPARE_TILES), pool.room());
            if (more > 0) {
                sweptAt = 0;
                pool.grow(more);
            } else if (sweepIsNoHelp) {
                throw pool.outgrown();
            }
        }
    }

    /** Returns how many tiles are free. The lists are lost, so the next two passes step everything. */
    private int sweep() {
        poolKernels.sweep(nextPass);
        last = Stride.UNKNOWN;
        beforeLast = Stride.UNKNOWN;
        sweptAt = nextPass;
        return pool.status().freeTiles();
    }

    @Override
    public long generations() {
        return done;
    }

    @Override
    public Summary summary() {
        return totals.measure(stream, () -> poolKernels.tally(nextPass, totals))
                .summary()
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
        return list.from(lattice.left(), lattice.top())
                .flatMap(cells -> viewKernels()
                        .places(cells)
                        .filter(places -> makeFree(places.length / CellEdits.FIELDS))
                        .map(places -> {
                            viewKernels().exchange(nextPass, places, cells);
                            sweptAt = 0;
                            return list.withStates(cells);
                        }));
    }

    /** Sweeps, and grows the pool if it must. Returns whether so many tiles are free then. */
    private boolean makeFree(int tiles) {
        int lacking = tiles - sweep();
        if (lacking > 0 && lacking <= pool.room()) {
            sweptAt = 0;
            pool.grow(Math.min(lacking + SPARE_TILES, pool.room()));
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
