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
import dev.lockstep.life.kernel.cpu.ColumnKernels;
import dev.lockstep.life.kernel.cpu.DenseKernels;
import dev.lockstep.life.kernel.cpu.InstructionSet;
import dev.lockstep.life.kernel.cpu.RangeKernel;
import dev.lockstep.life.kernel.cpu.RangeWindow;
import dev.lockstep.life.raster.Canvas;
import dev.lockstep.life.rule.Topology;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.host.Rounds;
import dev.lockstep.runtime.host.Workers;
import java.lang.foreign.Arena;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * The engine for a bounded board on the CPU. It keeps two copies of the board. A pass reads every {@link CacheBlock}
 * from one copy and writes it, several generations later, to the other, so a pass that is cancelled half-way has
 * changed nothing.
 */
public final class DenseCpuStepper implements Stepper {
    /** The minimum number of cells for each thread. With fewer, waking a thread takes as long as a pass. */
    private static final long CELLS_PER_THREAD = 1 << 18;

    /** Progress is reported after each batch of passes. A batch takes about this long, or has {@link #MAX_BATCH} passes. */
    private static final long BATCH_NANOS = 40_000_000;

    private static final int MAX_BATCH = 1024;

    private final Job job;
    private final OptionalInt forcedBits;
    private final DenseKernels kernels;
    private final Workers workers;
    private final UnfoldedGrid unfolded;
    private final int depth;
    private final CacheBlocking blocking;
    private final Arena arena;
    private BitRows current;
    private BitRows spare;
    private long done;
    private int batch = 1;

    /** A block for each thread. They are made at the first step, and again when the kind of kernel changes. */
    private BlockStepper[] blocks = {};

    /** The kernels that the blocks were made for, unless those are machine code. */
    private @Nullable ColumnKernels bytecode;

    public DenseCpuStepper(Job job) {
        this(job, Optional.empty());
    }

    /** If {@code forced} is present, uses tuned kernels in that instruction set, whatever the job. */
    @SuppressWarnings("MustBeClosedChecker") // The arena is closed with this object.
    public DenseCpuStepper(Job job, Optional<InstructionSet> forced) {
        this.job = job;
        forcedBits = forced.isPresent() ? OptionalInt.of(forced.get().bits()) : OptionalInt.empty();
        kernels = forced.isPresent() && !RangeKernel.serves(job.transition())
                ? new DenseKernels(job.transition(), forced.get())
                : new DenseKernels(job.transition());
        Topology grid = job.topology();
        int planes = job.transition().planes();
        int threads = Math.clamp(job.area() / CELLS_PER_THREAD, 1, job.workers().threads());
        long bytes = BitRows.bytes(grid.width(), grid.height(), planes);
        unfolded = UnfoldedGrid.of(grid);
        long blockBytes;
        if (RangeKernel.serves(job.transition())) {
            int range = job.transition().range();
            blocking = CacheBlocking.forRangeKernel(grid.width(), grid.height(), range, threads);
            // A block does not clear the cells past a dead edge, so there it takes one generation at a time.
            boolean deep = !unfolded.hasDeadEdges() && unfolded.copiesEvolveAlike(job.transition());
            depth = deep ? blocking.depth() : 1;
            blockBytes = RangeWindow.bytes(blocking.words(), blocking.rows() + 2 * (depth - 1) * range, range, planes);
        } else {
            blocking = CacheBlocking.of(grid.width(), grid.height(), job.transition(), threads);
            depth = unfolded.copiesEvolveAlike(job.transition()) ? blocking.depth() : 1;
            blockBytes = (long) Long.BYTES * CacheBlock.size(planes, blocking);
        }
        job.requireHostMemory(2 * bytes + threads * blockBytes);
        workers = new Workers(Math.min(threads, blocking.count()));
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

    /** Whether this engine supports a job's grid. It supports every rule. */
    public static boolean supports(Job job) {
        return job.topology().isBounded();
    }

    @Override
    public void advance(long generations, Monitor monitor) {
        prepare(generations);
        long end = done + generations;
        while (done < end && !monitor.cancelled()) {
            int step = (int) Math.min(depth, end - done);
            int passes = (int) Math.min(batch, (end - done) / step);
            long start = System.nanoTime();
            runPasses(passes, step, monitor);
            batch = Math.clamp(BATCH_NANOS * passes / (System.nanoTime() - start + 1), 1, MAX_BATCH);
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
        if (RangeKernel.serves(job.transition())) {
            // This kernel moves to vector code by itself.
            if (blocks.length == 0) {
                var kernel = new RangeKernel(job.transition(), forcedBits);
                blocks = new BlockStepper[workers.threads()];
                Arrays.setAll(blocks, _ -> new RangeBlock(kernel, job.topology(), job.transition()));
            }
            return;
        }
        kernels.expect(Math.max((double) done + generations, job.budget().generations()) * job.area() * planes);
        ColumnKernels wanted = kernels.machineCode().isPresent() ? null : kernels.bytecode();
        if (blocks.length == 0 || !Objects.equals(wanted, bytecode)) {
            bytecode = wanted;
            blocks = new BlockStepper[workers.threads()];
            for (int i = 0; i < blocks.length; i++) {
                blocks[i] = wanted == null
                        ? new StripBlock(kernels, unfolded, job.transition(), blocking)
                        : new CacheBlock(wanted, unfolded, planes, blocking);
            }
        }
    }

    /** Runs passes of equal length. Those that were finished count, even if a later one is cancelled or fails. */
    private void runPasses(int passes, int generations, Monitor monitor) {
        BitRows[] boards = {current, spare};
        var rounds = new Rounds(blocking.count());
        try {
            rounds.run(
                    workers,
                    passes,
                    monitor,
                    (worker, pass, index) -> blocks[worker].advance(
                            new UnfoldedBoard(boards[pass % 2], unfolded, generations * blocking.range()),
                            boards[(pass + 1) % 2],
                            blocking.area(index),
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
        return BoardSummarizer.of(current, job.transition().planes(), blocking, job.workers())
                .toSummary()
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
