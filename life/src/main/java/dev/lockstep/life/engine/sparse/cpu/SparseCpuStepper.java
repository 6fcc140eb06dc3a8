package dev.lockstep.life.engine.sparse.cpu;

import dev.lockstep.life.cells.CellEdits;
import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.Summary;
import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.TiledStepper;
import dev.lockstep.life.kernel.cpu.WindowKernels;
import dev.lockstep.life.raster.Canvas;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.host.Rounds;
import dev.lockstep.runtime.host.Workers;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The sparse engine on the CPU, which runs on any grid.
 *
 * <p>The stored tiles advance only by whole passes, because a tile may sleep only between passes of the same length.
 * Generations that are left over are stepped when the cells are read, and that result is not committed.
 */
public final class SparseCpuStepper implements TiledStepper {
    /**
     * The minimum number of awake tiles for each thread. With fewer, synchronising the threads takes longer than
     * stepping.
     */
    private static final int TILES_PER_THREAD = 2 * TileStepper.GROUP;

    /** Progress is reported after each thread has stepped this many tiles, which takes some milliseconds. */
    private static final int BATCH_TILES = 1 << 15;

    /**
     * A small pattern can grow quickly, so a batch has no more passes than this, and no more than were done before it.
     */
    private static final int MAX_BATCH = 128;

    private static final int RUNS_PER_THREAD = 8;

    private final Job job;
    private final WindowKernels kernels;
    private final long heapLimit;
    private final int passGenerations;
    private final TileMap tileMap;
    private final TileOrigin origin;
    private final TileStepper[] steppers;

    /** The generation of the stored tiles. It is less than a pass behind {@link #done}. */
    private long tileGeneration;

    private long done;

    /**
     * The generation that {@link #stepRemainder} has left in the tile map's changes, or -1 if they hold something else.
     */
    private long remainderGeneration = -1;

    public SparseCpuStepper(Job job) {
        this(job, new WindowKernels(job.transition()));
    }

    public SparseCpuStepper(Job job, WindowKernels kernels) {
        this.job = job.withoutStart();
        this.kernels = kernels;
        heapLimit = job.heapLimit();
        var gridEdges = new GridEdges(job.topology(), job.transition());
        passGenerations = gridEdges.passGenerations();
        tileMap = new TileMap(gridEdges, job.transition().planes());
        origin = TileOrigin.load(job, tileMap, heapLimit);
        tileMap.wakeAll();
        boolean phasesAlternate = passGenerations % job.transition().phases() != 0;
        steppers = new TileStepper[job.workers().threads()];
        Arrays.setAll(steppers, _ -> new TileStepper(tileMap, kernels, phasesAlternate));
    }

    /** Whether this engine supports a job's rule. It supports every grid. */
    public static boolean supports(Job job) {
        return job.transition().range() <= SparseTile.HALO && !job.transition().dependsOnParity();
    }

    @Override
    public void advance(long generations, Monitor monitor) {
        long end = done + generations;
        while (done < end && !monitor.cancelled()) {
            long passes = (end - tileGeneration) / passGenerations;
            if (passes == 0 || tileMap.awakeCount() == 0) {
                tileGeneration += passes * passGenerations;
                done = end;
            } else {
                kernels.expect(tileMap.awakeCount()
                        * Math.max((double) (end - done), job.budget().generations() - done));
                runBatch(passes, monitor);
            }
            monitor.progress(1 - (double) (end - done) / generations);
        }
    }

    private void runBatch(long passesLeft, Monitor monitor) {
        int threads = threads();
        long maxPasses = Math.min(Math.min(passesLeft, MAX_BATCH), 1 + tileGeneration / passGenerations);
        int passes = (int) Math.clamp((long) BATCH_TILES * threads / tileMap.awakeCount(), 1, maxPasses);
        beginPass();
        var nextGroup = new AtomicInteger();
        if (threads == 1) {
            for (int pass = 0; pass < passes && stepGroups(0, nextGroup, passGenerations, monitor); pass++) {
                endPass(nextGroup, pass + 1 < passes);
            }
            return;
        }
        var finishedThreads = new AtomicInteger();
        // Even rounds step, and odd ones commit.
        new Rounds(threads).run(new Workers(threads), 2 * passes, monitor, (worker, round, index) -> {
            if (round % 2 == 0) {
                finishedThreads.addAndGet(stepGroups(worker, nextGroup, passGenerations, monitor) ? 1 : 0);
            } else if (index == 0 && finishedThreads.get() == threads * (round / 2 + 1)) {
                endPass(nextGroup, round / 2 + 1 < passes);
            }
        });
    }

    private int threads() {
        return Math.clamp(tileMap.awakeCount() / TILES_PER_THREAD, 1, kernels.threadsBesideTuning(steppers.length));
    }

    private void beginPass() {
        remainderGeneration = -1;
        if (tileMap.bytes() > heapLimit) {
            throw job.outOfMemory("sparse", heapLimit);
        }
        tileMap.prepareChanges();
    }

    /** Steps groups of awake tiles until none is left. Returns false if it was cancelled first. */
    private boolean stepGroups(int worker, AtomicInteger nextGroup, int generations, Monitor monitor) {
        int groups = Math.ceilDiv(tileMap.awakeCount(), TileStepper.GROUP);
        int phase = job.phaseAfter(tileGeneration);
        // Take several groups at a time. Tiles that are near each other on the list are mostly near on the plane, and
        // are best stepped by one core.
        int run = Math.ceilDiv(groups + 1, RUNS_PER_THREAD * steppers.length);
        for (int first = nextGroup.getAndAdd(run); first < groups; first = nextGroup.getAndAdd(run)) {
            for (int group = first; group < Math.min(groups, first + run); group++) {
                if (monitor.cancelled()) {
                    return false;
                }
                steppers[worker].step(group, generations, phase);
            }
        }
        return true;
    }

    private void endPass(AtomicInteger nextGroup, boolean more) {
        tileMap.commit();
        tileGeneration += passGenerations;
        done = tileGeneration;
        nextGroup.set(0);
        if (more) {
            beginPass();
        }
    }

    @Override
    public long generations() {
        return done;
    }

    @Override
    public long activeCells() {
        return (long) tileMap.awakeCount() * SparseTile.SIDE * SparseTile.SIDE;
    }

    @Override
    public long heldCells() {
        return (long) tileMap.size() * SparseTile.SIDE * SparseTile.SIDE;
    }

    @Override
    public long bytes() {
        return tileMap.bytes();
    }

    @Override
    public Summary summary() {
        return origin.summary(this::visit);
    }

    @Override
    public BigInteger population() {
        return origin.population(this::visit);
    }

    @Override
    public void draw(Canvas canvas) {
        origin.draw(this::visit, canvas);
    }

    @Override
    public Optional<Cells> exchange(CellEdits list) {
        return list.relativeTo(origin.left(), origin.top()).map(cells -> {
            if (done != tileGeneration) {
                stepRemainder();
                tileMap.commit();
                tileGeneration = done;
            }
            for (int i = 0; i < cells.length; i += CellEdits.FIELDS) {
                cells[i + 2] = tileMap.exchange(cells[i], cells[i + 1], (int) cells[i + 2]);
            }
            tileMap.wakeAll();
            return list.withStates(cells);
        });
    }

    @Override
    public Cells snapshot() {
        return origin.cells(this::visit);
    }

    /** Shows the visitor each tile at the current generation, after stepping any generations that are left over. */
    private void visit(TileOrigin.Visitor visitor) {
        if (done == tileGeneration) {
            tileMap.forEach(tile -> visitor.visit(tile.position, tile.cells));
            return;
        }
        stepRemainder();
        for (int i = 0; i < tileMap.awakeCount(); i++) {
            visitor.visit(tileMap.awake(i).position, tileMap.change(i).cells);
        }
    }

    /** Steps the generations that are left over after whole passes, and leaves the result in the tile map's changes. */
    private void stepRemainder() {
        if (remainderGeneration == done) {
            return;
        }
        tileMap.wakeAll();
        tileMap.prepareChanges();
        var nextGroup = new AtomicInteger();
        int threads = threads();
        new Workers(threads)
                .forEach(
                        threads,
                        (worker, _) -> stepGroups(worker, nextGroup, (int) (done - tileGeneration), Monitor.NONE));
        remainderGeneration = done;
    }

    /** Does nothing: the tiles are on the heap, and are freed with this object. */
    @Override
    public void close() {}
}
