package dev.lockstep.life.engine.sparse.gpu;

import dev.lockstep.life.engine.InitialState;
import dev.lockstep.life.engine.dense.gpu.BoardLayout;
import dev.lockstep.life.engine.sparse.gpu.TilePool.Block;
import dev.lockstep.life.kernel.gpu.GpuTotals;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.Kernel;
import dev.lockstep.runtime.cuda.KernelSource;
import dev.lockstep.runtime.cuda.Stream;
import java.util.stream.LongStream;

/** Launches the kernels of {@code pool.cu} on one stream. */
final class PoolKernels {
    static final int THREADS = 256;
    private static final int BLOCKS_FOR_A_MULTIPROCESSOR = 8;

    private final Stream stream;
    private final TileLattice lattice;
    private final TilePool pool;
    private final int maxBlocks;
    private final Kernel fill;
    private final Kernel sweep;
    private final Kernel wakeAll;
    private final Kernel tally;

    PoolKernels(Gpu gpu, Stream stream, TileLattice lattice, TilePool pool) {
        this.stream = stream;
        this.lattice = lattice;
        this.pool = pool;
        maxBlocks = gpu.multiprocessors() * BLOCKS_FOR_A_MULTIPROCESSOR;
        KernelSource source = source(lattice.shape());
        fill = gpu.kernel(source, "fill");
        sweep = gpu.kernel(source, "sweep");
        wakeAll = gpu.kernel(source, "wake_all");
        tally = gpu.kernel(source, "tally");
    }

    static KernelSource source(TileShape shape) {
        return shape.source("pool.cu", THREADS);
    }

    /** Draws a soup in copy 0 of the first tiles of a new block. */
    void fill(Block block, InitialState.Random start) {
        launch(
                fill,
                new Block(block.buffer(), Math.toIntExact(lattice.tiles(start))),
                lattice.tilesAcross(start),
                lattice.leftOf(start),
                lattice.topOf(start),
                start.soup().width(),
                start.soup().height(),
                start.soup().seed(),
                start.threshold());
    }

    /** Frees the tiles that are empty before a pass, and makes the directory anew, with empty lists. */
    void sweep(long pass) {
        pool.clearDirectory();
        launchOnAll(sweep, pool.directoryAddress(), pool.capacity(), pass);
    }

    /** Lists for a pass every place where anything could happen. */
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
    void tally(long pass, GpuTotals totals) {
        launchOnAll(tally, pass, totals.address());
    }

    /** Launches a kernel, whose first arguments are the tiles and their number, on each block of the pool. */
    void launchOnAll(Kernel kernel, long... more) {
        pool.blocks().forEach(block -> launch(kernel, block, more));
    }

    private void launch(Kernel kernel, Block block, long... more) {
        kernel.launch(
                stream,
                Math.min(maxBlocks, Math.ceilDiv(block.tiles(), THREADS / BoardLayout.LANES)),
                THREADS,
                LongStream.concat(LongStream.of(block.buffer().address(), block.tiles()), LongStream.of(more))
                        .toArray());
    }
}
