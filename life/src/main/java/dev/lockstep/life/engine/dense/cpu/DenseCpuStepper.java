package dev.lockstep.life.engine.dense.cpu;

import dev.lockstep.life.cells.CellEdits;
import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.Node;
import dev.lockstep.life.cells.Summary;
import dev.lockstep.life.engine.InitialState;
import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.SoupFiller;
import dev.lockstep.life.engine.Stepper;
import dev.lockstep.life.engine.UnfoldedGrid;
import dev.lockstep.life.engine.dense.BitRows;
import dev.lockstep.life.engine.dense.BoardPainter;
import dev.lockstep.life.kernel.cpu.ColumnKernel;
import dev.lockstep.life.kernel.cpu.ColumnKernels;
import dev.lockstep.life.raster.Canvas;
import dev.lockstep.life.rule.Topology;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.host.Rounds;
import dev.lockstep.runtime.host.VectorApi;
import dev.lockstep.runtime.host.Workers;
import java.lang.foreign.Arena;
import java.math.BigInteger;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * A bounded board on the CPU, as two copies of {@link BitRows}. A pass takes every {@link CacheBlock} from one copy to the
 * other, several generations on, so a pass that is cancelled half-way has changed nothing.
 */
public final class DenseCpuStepper implements Stepper {
    /** Cell updates, times planes, from which the search for a short circuit and the JIT's warm-up pay. */
    private static final double WORTH_TUNING = 4e9;

    /** Smaller boards are stepped by one thread, because waking another takes as long as a pass. */
    private static final long CELLS_FOR_A_THREAD = 1 << 18;

    /** Cell updates for each thread, and passes, between two reports of progress: some tens of milliseconds. */
    private static final long BATCH_UPDATES = 1L << 32;

    private static final int MAX_BATCH = 1024;

    private final Job job;
    private final OptionalInt forcedBits;
    private final Workers workers;
    private final UnfoldedGrid edges;
    private final int depth;
    private final CacheBlocking tiling;
    private final Arena arena;
    private BitRows current;
    private BitRows spare;
    private long done;

    /** One for each thread, made at the first step, and again if the job outgrows the quick kernels. */
    private CacheBlock[] tiles = {};

    private boolean tuned;

    public DenseCpuStepper(Job job) {
        this(job, OptionalInt.empty());
    }

    /** With {@code forcedBits}, uses tuned kernels of that width whatever the job and the CPU. */
    @SuppressWarnings("MustBeClosedChecker") // The arena is closed with this object.
    public DenseCpuStepper(Job job, OptionalInt forcedBits) {
        this.job = job;
        this.forcedBits = forcedBits;
        Topology grid = job.topology();
        int planes = job.transition().planes();
        int threads =
                Math.clamp(job.area() / CELLS_FOR_A_THREAD, 1, job.workers().threads());
        long bytes = BitRows.bytes(grid.width(), grid.height(), planes);
        edges = UnfoldedGrid.of(grid);
        tiling = CacheBlocking.of(grid.width(), grid.height(), job.transition(), threads);
        depth = edges.keepStepWith(job.transition()) ? tiling.depth() : 1;
        long tileBytes = (long) Long.BYTES * CacheBlock.size(planes, tiling);
        job.requireHostMemory(2 * bytes + threads * tileBytes);
        workers = new Workers(Math.min(threads, tiling.count()));
        arena = Arena.ofShared();
        try {
            current = BitRows.allocate(arena, grid.width(), grid.height(), planes);
            spare = BitRows.allocate(arena, grid.width(), grid.height(), planes);
            switch (job.start()) {
                case InitialState.Given(Cells cells) -> current.paint(cells, grid.left(), grid.top());
                case InitialState.Random random -> SoupFiller.fill(current, grid, random, job.workers());
            }
        } catch (RuntimeException | Error e) {
            arena.close();
            throw e;
        }
    }

    /** Whether it runs a job's grid and rule. */
    public static boolean supports(Job job) {
        return job.topology().isBounded() && job.transition().range() <= ColumnKernel.MAX_RANGE;
    }

    @Override
    public void advance(long generations, Monitor monitor) {
        prepare(generations);
        long end = done + generations;
        while (done < end && !monitor.cancelled()) {
            int step = (int) Math.min(depth, end - done);
            long batch = Math.clamp(BATCH_UPDATES * workers.threads() / job.area() / step, 1, MAX_BATCH);
            runPasses((int) Math.min(batch, (end - done) / step), step, monitor);
            monitor.progress(1 - (double) (end - done) / generations);
        }
    }

    @Override
    public long generations() {
        return done;
    }

    @Override
    public void prepare(long generations) {
        int planes = job.transition().planes();
        double work = Math.max((double) done + generations, job.budget().generations()) * job.area() * planes;
        boolean tune = tuned || forcedBits.isPresent() || work >= WORTH_TUNING;
        if (tiles.length > 0 && tune == tuned) {
            return;
        }
        ColumnKernels kernels = tune
                ? ColumnKernels.tuned(
                        job.transition(), ColumnKernel.Words.JOINED, forcedBits.orElseGet(VectorApi::bits))
                : ColumnKernels.quick(job.transition(), ColumnKernel.Words.JOINED);
        tuned = tune;
        tiles = new CacheBlock[workers.threads()];
        for (int i = 0; i < tiles.length; i++) {
            tiles[i] = new CacheBlock(kernels, edges, planes, tiling);
        }
    }

    /** Runs passes of equal depth. Those that were finished count, even if a later one is cancelled or fails. */
    private void runPasses(int passes, int generations, Monitor monitor) {
        BitRows[] boards = {current, spare};
        var rounds = new Rounds(tiling.count());
        try {
            rounds.run(
                    workers,
                    passes,
                    monitor,
                    (worker, pass, index) -> tiles[worker].advance(
                            new UnfoldedBoard(boards[pass % 2], edges, generations * tiling.range()),
                            boards[(pass + 1) % 2],
                            tiling.area(index),
                            job.phaseAfter(done + (long) pass * generations)));
        } finally {
            current = boards[rounds.finished() % 2];
            spare = boards[(rounds.finished() + 1) % 2];
            done += (long) rounds.finished() * generations;
        }
    }

    @Override
    public Summary summary() {
        Topology grid = job.topology();
        return BoardSummarizer.of(current, job.transition().planes(), tiling, job.workers())
                .summary()
                .translate(BigInteger.valueOf(grid.left()), BigInteger.valueOf(grid.top()));
    }

    @Override
    public BigInteger population() {
        return BigInteger.valueOf(painter().population(job.workers()));
    }

    @Override
    public void draw(Canvas canvas) {
        painter().draw(canvas);
    }

    @Override
    public Optional<Cells> exchange(CellEdits list) {
        return painter().exchange(list);
    }

    private BoardPainter painter() {
        return new BoardPainter(current, 0, job.transition().planes(), job.topology());
    }

    @Override
    public Cells snapshot() {
        Topology grid = job.topology();
        Node[] leaves = BitRows.leafGrid(grid.width(), grid.height());
        current.cutIntoLeaves(leaves, 0, job.workers());
        return Cells.ofLeaves(leaves, BitRows.words(grid.width()))
                .translate(BigInteger.valueOf(grid.left()), BigInteger.valueOf(grid.top()));
    }

    @Override
    public void close() {
        if (arena.scope().isAlive()) {
            arena.close();
        }
    }
}
