package dev.lockstep.life.engine.sparse.gpu;

import dev.lockstep.life.engine.InitialState;
import dev.lockstep.life.engine.dense.gpu.BoardLayout;
import dev.lockstep.life.engine.sparse.gpu.TilePool.Chunk;
import dev.lockstep.life.kernel.gpu.GpuTotals;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.Kernel;
import dev.lockstep.runtime.cuda.KernelSource;
import dev.lockstep.runtime.cuda.Stream;
import java.util.stream.LongStream;

/** Launches the kernels of {@code pool.cu}, which visit every tile of the pool, on one stream. */
final class PoolKernels {
    static final int THREADS = 256;
    private static final int BLOCKS_PER_MULTIPROCESSOR = 8;

    private final Stream stream;
    private final TileLattice lattice;
    private final TilePool pool;
    private final int maxBlocks;
    private final Kernel fill;
    private final Kernel sweep;
    private final Kernel wakeAll;
    private final Kernel summarize;

    PoolKernels(Gpu gpu, Stream stream, TileLattice lattice, TilePool pool) {
        this.stream = stream;
        this.lattice = lattice;
        this.pool = pool;
        maxBlocks = gpu.multiprocessors() * BLOCKS_PER_MULTIPROCESSOR;
        KernelSource source = source(lattice.shape());
        fill = gpu.kernel(source, "fill");
        sweep = gpu.kernel(source, "sweep");
        wakeAll = gpu.kernel(source, "wake_all");
        summarize = gpu.kernel(source, "summarize");
    }

    static KernelSource source(TileShape shape) {
        return shape.source("pool.cu", THREADS);
    }

    /** Generates a soup in copy 0 of the first tiles of a new chunk. */
    void fill(Chunk chunk, InitialState.Random start) {
        launch(
                fill,
                new Chunk(chunk.buffer(), Math.toIntExact(lattice.tiles(start))),
                lattice.tilesAcross(start),
                lattice.leftOf(start),
                lattice.topOf(start),
                start.soup().width(),
                start.soup().height(),
                start.soup().seed(),
                start.threshold());
    }

    /** Frees the tiles that are empty before the given pass, and rebuilds the directory with empty lists. */
    void sweep(long pass) {
        pool.clearDirectory();
        launchOnAll(sweep, pool.directoryAddress(), pool.capacity(), pass);
    }

    /** Lists for a pass every position where anything could change. */
    void wakeAll(long pass) {
        launchOnAll(
                wakeAll,
                pool.directoryAddress(),
                pool.capacity(),
                lattice.grid().width(),
                lattice.grid().height(),
                lattice.joined(),
                pass);
    }

    /** Adds the cells, as they are before a pass, to the totals. */
    void summarize(long pass, GpuTotals totals) {
        launchOnAll(summarize, pass, totals.address());
    }

    /**
     * Launches a kernel once for each chunk of the pool. Its first two arguments are the chunk's tiles and their
     * number.
     */
    void launchOnAll(Kernel kernel, long... more) {
        pool.chunks().forEach(chunk -> launch(kernel, chunk, more));
    }

    private void launch(Kernel kernel, Chunk chunk, long... more) {
        kernel.launch(
                stream,
                Math.min(maxBlocks, Math.ceilDiv(chunk.tiles(), THREADS / BoardLayout.LANES)),
                THREADS,
                LongStream.concat(LongStream.of(chunk.buffer().address(), chunk.tiles()), LongStream.of(more))
                        .toArray());
    }
}
