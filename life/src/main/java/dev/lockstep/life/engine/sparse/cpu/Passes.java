package dev.lockstep.life.engine.sparse.cpu;

import dev.lockstep.life.engine.Job;
import dev.lockstep.life.kernel.cpu.MachineCode;
import dev.lockstep.life.kernel.cpu.WindowKernels;
import dev.lockstep.life.kernel.x86.TileFunction;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.host.Rounds;
import dev.lockstep.runtime.host.Workers;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Takes a {@link TileMap} through passes, on one thread or several. The thread that finishes a pass last also ends it: it
 * creates the tiles that the next one needs, and lists the blocks that are awake.
 */
final class Passes {
    private enum State {
        /** The awake stripes must be found again, as after an edit. */
        UNKNOWN,
        BETWEEN_PASSES,
        /** Some blocks have been stepped. If the pass was cancelled, the next run goes on with the others. */
        IN_PASS
    }

    /** The memory of sleeping tiles is freed whenever the memory in use has grown by this share. */
    private static final double GROWTH = 0.125;

    /** Less growth than this is not worth looking for sleeping tiles. */
    private static final int MIN_GROWTH_BYTES = 8 << 10;

    private final Job job;
    private final TileMap tileMap;
    private final WindowKernels kernels;
    private final long memoryLimit;
    private final int passGenerations;
    private final AwakeBlocks blocks;
    private final Waker[] wakers;

    /** Each is made by its own thread, so that it lies apart from the others in memory. */
    private final @Nullable PassWorker[] workers;

    /** The generation of the tiles' current copies. */
    private long generation;

    private State state = State.UNKNOWN;

    /** The most threads that have worked on the pass that is under way. */
    private int passThreads;

    /** The most memory that has been left in use after freeing. */
    private long mostBytesKept;

    private @Nullable MachineCode machineCode;

    Passes(Job job, TileMap tileMap, WindowKernels kernels, int passGenerations, long memoryLimit) {
        this.job = job;
        this.tileMap = tileMap;
        this.kernels = kernels;
        this.passGenerations = passGenerations;
        this.memoryLimit = memoryLimit;
        int threads = job.workers().threads();
        blocks = new AwakeBlocks(threads);
        workers = new PassWorker[threads];
        wakers = new Waker[threads];
        for (int i = 0; i < threads; i++) {
            wakers[i] = new Waker(tileMap, passGenerations % job.transition().phases() != 0);
        }
    }

    long generation() {
        return generation;
    }

    /** Counts passes as done, in which no tile is awake. */
    void skip(long passes) {
        generation += passes * passGenerations;
    }

    /** Says that cells have been changed from outside. */
    void edited() {
        state = State.UNKNOWN;
    }

    /** The number of tiles that the next pass steps. */
    int awakeTiles() {
        if (state == State.UNKNOWN) {
            wakeAll();
        }
        int count = 0;
        for (int i = 0; state == State.IN_PASS && i < passThreads; i++) {
            count += wakers[i].recordedTiles();
        }
        for (int i = 0; i < blocks.count(); i++) {
            count += Long.bitCount(tileMap.awakeTiles(blocks.get(i)));
        }
        return count;
    }

    /** Wakes every stripe that is near a cell of either copy, as if all the cells had just been born. */
    private void wakeAll() {
        tileMap.awake().clear();
        tileMap.awakeNext().clear();
        for (Waker waker : wakers) {
            waker.clear();
        }
        wakers[0].prepare();
        for (int tile = 1; tile < tileMap.index().end(); tile++) {
            wakers[0].wakeAround(tile, tileMap.occupied(tile));
        }
        listAwake(1);
    }

    private void listAwake(int threads) {
        for (int i = 0; i < threads; i++) {
            wakers[i].createMissing();
        }
        tileMap.swapAwake();
        blocks.collect(wakers, threads, tileMap.index().end());
        state = State.BETWEEN_PASSES;
    }

    /** Runs whole passes. Those that were ended count, even if a later one is cancelled or fails. */
    void run(int passes, int threads, Monitor monitor) {
        if (state == State.UNKNOWN) {
            wakeAll();
        }
        takeMachineCode();
        if (state == State.BETWEEN_PASSES) {
            begin(threads);
        }
        passThreads = Math.max(passThreads, threads);
        try {
            runBegun(passes, threads, monitor);
        } catch (RuntimeException | Error e) {
            state = state == State.IN_PASS ? State.UNKNOWN : state;
            throw e;
        }
    }

    private void runBegun(int passes, int threads, Monitor monitor) {
        if (threads == 1) {
            for (int pass = 0; pass < passes && work(0, passGenerations, monitor); pass++) {
                end(1, pass + 1 < passes);
            }
            return;
        }
        var finished = new AtomicInteger();
        new Rounds(threads).run(new Workers(threads), passes, monitor, (worker, pass, _) -> {
            if (work(worker, passGenerations, monitor) && finished.incrementAndGet() == threads * (pass + 1)) {
                end(threads, pass + 1 < passes);
            }
        });
    }

    /** Steps all tiles by fewer generations than a pass has, and leaves the result in their next copies. */
    void runShortPass(int generations, int threads) {
        wakeAll();
        takeMachineCode();
        state = State.UNKNOWN;
        blocks.divide(threads);
        new Workers(threads).forEach(threads, (worker, _) -> work(worker, generations, Monitor.NONE));
    }

    /** Makes the result of {@link #runShortPass} the current cells. */
    void keepShortPass(int generations) {
        tileMap.swapCopies();
        generation += generations;
        state = State.UNKNOWN;
    }

    private void takeMachineCode() {
        machineCode = kernels.machineCode().orElse(null);
        if (machineCode != null) {
            tileMap.moveToNativeMemory();
        }
    }

    private void begin(int threads) {
        long growth = Math.max(MIN_GROWTH_BYTES, (long) (GROWTH * (double) mostBytesKept));
        if (tileMap.bytes() > mostBytesKept + growth || mayOverflow()) {
            tileMap.dropEmptyTiles();
            // A tile that wakes has to get its second copy back, so this is done only if the pattern really has grown.
            if (tileMap.bytes() > mostBytesKept + growth / 2 || mayOverflow()) {
                tileMap.freeSecondCopies();
            }
            mostBytesKept = Math.max(mostBytesKept, tileMap.bytes());
            if (mayOverflow()) {
                throw job.outOfMemory("sparse", memoryLimit);
            }
        }
        state = State.IN_PASS;
        passThreads = threads;
        blocks.divide(threads);
    }

    /** Whether the next pass could exceed the memory limit. The awake tiles are counted only when that is close. */
    private boolean mayOverflow() {
        return tileMap.bytesAfterPass((long) blocks.count() * AwakeBlocks.TILES) > memoryLimit
                && tileMap.bytesAfterPass(awakeTiles()) > memoryLimit;
    }

    private boolean work(int thread, int generations, Monitor monitor) {
        PassWorker worker = workers[thread];
        if (worker == null) {
            worker = new PassWorker(tileMap, kernels, wakers[thread]);
            workers[thread] = worker;
        }
        int phase = job.phaseAfter(generation);
        TileFunction function = machineCode == null ? null : machineCode.tiles(phase);
        return worker.run(blocks, thread, function, generations, phase, monitor);
    }

    private void end(int threads, boolean more) {
        tileMap.swapCopies();
        generation += passGenerations;
        listAwake(passThreads);
        if (more) {
            begin(threads);
        }
    }
}
