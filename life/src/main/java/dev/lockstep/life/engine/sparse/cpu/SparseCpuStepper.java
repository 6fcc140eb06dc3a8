package dev.lockstep.life.engine.sparse.cpu;

import dev.lockstep.life.cells.CellEdits;
import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.Summary;
import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.TiledStepper;
import dev.lockstep.life.kernel.cpu.WindowKernels;
import dev.lockstep.life.raster.Canvas;
import dev.lockstep.runtime.Monitor;
import java.math.BigInteger;
import java.util.Optional;

/**
 * The sparse engine on the CPU, which runs on any grid.
 *
 * <p>The stored tiles advance only by whole passes, because a tile may sleep only between passes of the same length.
 * Generations that are left over are stepped when the cells are read, and that result is not kept.
 *
 * <p>The methods that run machine code are synchronised with {@link #close}, because nothing else would stop that code from
 * using freed memory.
 */
public final class SparseCpuStepper implements TiledStepper {
    /** The minimum number of awake tiles for each thread. With fewer, synchronising takes longer than stepping. */
    private static final int TILES_PER_THREAD = 128;

    /** Progress is reported after each thread has stepped this many tiles, which takes some milliseconds. */
    private static final int BATCH_TILES = 1 << 15;

    /** Machine code steps about this many times as many tiles in the same time. */
    private static final int MACHINE_CODE_FACTOR = 3;

    /** A small pattern can grow quickly, so a batch has no more passes than this, and no more than were done before it. */
    private static final int MAX_BATCH = 128;

    private final Job job;
    private final WindowKernels kernels;
    private final int passGenerations;
    private final TileMap tileMap;
    private final TileOrigin origin;
    private final Passes passes;

    /** The generations that are left over after the stored tiles'. They are fewer than a pass. */
    private int remainder;

    /** Whether the tiles' next copies hold the cells after the {@link #remainder}. */
    private boolean remainderIsStepped;

    public SparseCpuStepper(Job job) {
        this(job, new WindowKernels(job.transition()));
    }

    @SuppressWarnings("MustBeClosedChecker") // The map is closed with this object.
    public SparseCpuStepper(Job job, WindowKernels kernels) {
        this.job = job.withoutStart();
        this.kernels = kernels;
        int planes = job.transition().planes();
        long memoryLimit = Math.min(job.heapLimit(), TileIndex.MAX_TILES / 2 * TileMap.bytesWhileAwake(planes));
        var gridEdges = new GridEdges(job.topology(), job.transition());
        passGenerations = gridEdges.passGenerations();
        tileMap = new TileMap(gridEdges, planes);
        try {
            origin = TileLoader.load(job, tileMap, kernels, memoryLimit);
        } catch (RuntimeException | Error e) {
            tileMap.close();
            throw e;
        }
        passes = new Passes(this.job, tileMap, kernels, passGenerations, memoryLimit);
    }

    /** Whether this engine supports a job's rule. It supports every grid. */
    public static boolean supports(Job job) {
        return job.transition().range() <= Tile.HALO && !job.transition().dependsOnParity();
    }

    @Override
    public synchronized void advance(long generations, Monitor monitor) {
        long end = generations() + generations;
        while (generations() < end && !monitor.cancelled()) {
            remainderIsStepped = false;
            long passesLeft = (end - passes.generation()) / passGenerations;
            int awake = passesLeft == 0 ? 0 : passes.awakeTiles();
            if (awake == 0) {
                passes.skip(passesLeft);
                remainder = (int) (end - passes.generation());
            } else {
                kernels.expect(awake * (Math.max((double) end, job.budget().generations()) - (double) generations()));
                runBatch(awake, passesLeft, monitor);
            }
            monitor.progress(1 - (double) (end - generations()) / generations);
        }
    }

    private void runBatch(int awake, long passesLeft, Monitor monitor) {
        int threads = threads(awake);
        long before = passes.generation();
        long maxPasses = Math.min(Math.min(passesLeft, MAX_BATCH), 1 + before / passGenerations);
        long tiles = (long) BATCH_TILES * threads * (kernels.machineCode().isPresent() ? MACHINE_CODE_FACTOR : 1);
        try {
            passes.run((int) Math.clamp(tiles / awake, 1, maxPasses), threads, monitor);
        } finally {
            remainder = passes.generation() == before ? remainder : 0;
        }
    }

    private int threads(int tiles) {
        return Math.clamp(
                tiles / TILES_PER_THREAD,
                1,
                kernels.threadsBesideTuning(job.workers().threads()));
    }

    @Override
    public long generations() {
        return passes.generation() + remainder;
    }

    @Override
    public long activeCells() {
        return (long) passes.awakeTiles() * Tile.SIDE * Tile.SIDE;
    }

    @Override
    public long heldCells() {
        return (long) Math.max(passes.awakeTiles(), tileMap.tilesInUse()) * Tile.SIDE * Tile.SIDE;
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
            if (remainder > 0) {
                stepRemainder();
                passes.keepShortPass(remainder);
                remainder = 0;
            }
            passes.edited();
            for (int i = 0; i < cells.length; i += CellEdits.FIELDS) {
                cells[i + 2] = tileMap.exchange(cells[i], cells[i + 1], (int) cells[i + 2]);
            }
            return list.withStates(cells);
        });
    }

    @Override
    public Cells snapshot() {
        return origin.cells(this::visit);
    }

    /** Shows the visitor each tile at the current generation, after stepping any generations that are left over. */
    private void visit(TileOrigin.Visitor visitor) {
        stepRemainder();
        tileMap.forEach(remainder > 0, visitor);
    }

    private synchronized void stepRemainder() {
        if (remainder > 0 && !remainderIsStepped) {
            passes.runShortPass(remainder, threads(tileMap.index().size()));
            remainderIsStepped = true;
        }
    }

    @Override
    public synchronized void close() {
        tileMap.close();
    }
}
