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
 * Sparse tiles on the CPU, on any grid.
 *
 * <p>The tiles are only ever advanced by whole passes, because sleep holds only from one pass to the next of the same
 * length. The generations left over are stepped when the cells are read, and are not kept.
 */
public final class SparseCpuStepper implements TiledStepper {
    /** Fewer awake tiles than this for each thread take less time than the threads take to meet. */
    private static final int TILES_FOR_A_THREAD = 2 * TileStepper.GROUP;

    /** Passes of single tiles, for each thread, between two reports of progress: some milliseconds. */
    private static final int BATCH_TILES = 1 << 15;

    /** Few tiles can soon be many, so a batch has no more passes than this, nor than were done before it. */
    private static final int MAX_BATCH = 128;

    private static final int RUNS_FOR_A_THREAD = 8;

    private final Job job;
    private final WindowKernels kernels;
    private final long allowance;
    private final int depth;
    private final TileMap field;
    private final TileOrigin frame;
    private final TileStepper[] steppers;

    /** The generation of the tiles. */
    private long passed;

    private long done;

    /** The generation that the field's changes hold, or -1. */
    private long restStepped = -1;

    public SparseCpuStepper(Job job) {
        this(job, new WindowKernels(job.transition()));
    }

    public SparseCpuStepper(Job job, WindowKernels kernels) {
        this.job = job.withoutStart();
        this.kernels = kernels;
        allowance = job.heapAllowance();
        var shores = new GridEdges(job.topology(), job.transition());
        depth = shores.depth();
        field = new TileMap(shores, job.transition().planes());
        frame = TileOrigin.load(job, field, allowance);
        field.wakeAll();
        boolean tablesAlternate = depth % job.transition().phases() != 0;
        steppers = new TileStepper[job.workers().threads()];
        Arrays.setAll(steppers, _ -> new TileStepper(field, kernels, tablesAlternate));
    }

    /** Whether it runs a job's rule. It runs every grid. */
    public static boolean supports(Job job) {
        return job.transition().range() <= Tile.HALO;
    }

    @Override
    public void advance(long generations, Monitor monitor) {
        long end = done + generations;
        while (done < end && !monitor.cancelled()) {
            long passes = (end - passed) / depth;
            if (passes == 0 || field.awakeCount() == 0) {
                passed += passes * depth;
                done = end;
            } else {
                kernels.expect(field.awakeCount()
                        * Math.max((double) (end - done), job.budget().generations() - done));
                runBatch(passes, monitor);
            }
            monitor.progress(1 - (double) (end - done) / generations);
        }
    }

    private void runBatch(long passesLeft, Monitor monitor) {
        int threads = threads();
        long most = Math.min(Math.min(passesLeft, MAX_BATCH), 1 + passed / depth);
        int passes = (int) Math.clamp((long) BATCH_TILES * threads / field.awakeCount(), 1, most);
        beginPass();
        var nextGroup = new AtomicInteger();
        if (threads == 1) {
            for (int pass = 0; pass < passes && stepGroups(0, nextGroup, depth, monitor); pass++) {
                endPass(nextGroup, pass + 1 < passes);
            }
            return;
        }
        var whole = new AtomicInteger();
        // Even rounds step, and odd ones commit.
        new Rounds(threads).run(new Workers(threads), 2 * passes, monitor, (worker, round, index) -> {
            if (round % 2 == 0) {
                whole.addAndGet(stepGroups(worker, nextGroup, depth, monitor) ? 1 : 0);
            } else if (index == 0 && whole.get() == threads * (round / 2 + 1)) {
                endPass(nextGroup, round / 2 + 1 < passes);
            }
        });
    }

    private int threads() {
        return Math.clamp(field.awakeCount() / TILES_FOR_A_THREAD, 1, kernels.threadsBesideTuning(steppers.length));
    }

    private void beginPass() {
        restStepped = -1;
        if (field.bytes() > allowance) {
            throw job.outgrown("sparse", allowance);
        }
        field.prepareChanges();
    }

    /** Steps groups of awake tiles until none is left. Returns false if it was cancelled first. */
    private boolean stepGroups(int worker, AtomicInteger nextGroup, int generations, Monitor monitor) {
        int groups = Math.ceilDiv(field.awakeCount(), TileStepper.GROUP);
        int phase = job.phaseAfter(passed);
        // Tiles that are near each other on the list are mostly so on the plane, and best stay with one core.
        int run = Math.ceilDiv(groups + 1, RUNS_FOR_A_THREAD * steppers.length);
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
        field.commit();
        passed += depth;
        done = passed;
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
        return (long) field.awakeCount() * Tile.SIDE * Tile.SIDE;
    }

    @Override
    public long heldCells() {
        return (long) field.size() * Tile.SIDE * Tile.SIDE;
    }

    @Override
    public long bytes() {
        return field.bytes();
    }

    @Override
    public Summary summary() {
        return frame.summary(this::visit);
    }

    @Override
    public BigInteger population() {
        return frame.population(this::visit);
    }

    @Override
    public void draw(Canvas canvas) {
        frame.draw(this::visit, canvas);
    }

    @Override
    public Optional<Cells> exchange(CellEdits list) {
        return list.from(frame.left(), frame.top()).map(cells -> {
            if (done != passed) {
                stepTheRest();
                field.commit();
                passed = done;
            }
            for (int i = 0; i < cells.length; i += CellEdits.FIELDS) {
                cells[i + 2] = field.exchange(cells[i], cells[i + 1], (int) cells[i + 2]);
            }
            field.wakeAll();
            return list.withStates(cells);
        });
    }

    @Override
    public Cells snapshot() {
        return frame.cells(this::visit);
    }

    /** Shows each tile as it is now, which for all but a whole number of passes means stepping it the rest. */
    private void visit(TileOrigin.Visitor visitor) {
        if (done == passed) {
            field.forEach(tile -> visitor.visit(tile.place, tile.cells));
            return;
        }
        stepTheRest();
        for (int i = 0; i < field.awakeCount(); i++) {
            visitor.visit(field.awake(i).place, field.change(i).cells);
        }
    }

    /** Leaves the cells as they are now in the field's changes. */
    private void stepTheRest() {
        if (restStepped == done) {
            return;
        }
        field.wakeAll();
        field.prepareChanges();
        var nextGroup = new AtomicInteger();
        int threads = threads();
        new Workers(threads)
                .forEach(threads, (worker, _) -> stepGroups(worker, nextGroup, (int) (done - passed), Monitor.NONE));
        restStepped = done;
    }

    /** The tiles are on the heap, and go with this object. */
    @Override
    public void close() {}
}
