package dev.lockstep.life.engine.sparse.gpu;

import dev.lockstep.life.cells.CellEdits;
import dev.lockstep.life.kernel.gpu.CellEditTransfer;
import dev.lockstep.life.kernel.gpu.GpuTotals;
import dev.lockstep.life.raster.Canvas;
import dev.lockstep.life.raster.DrawingPass;
import dev.lockstep.life.raster.GpuCanvas;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.Kernel;
import dev.lockstep.runtime.cuda.KernelSource;
import dev.lockstep.runtime.cuda.Stream;
import java.util.HashSet;
import java.util.Optional;
import java.util.stream.LongStream;

/** Launches the kernels of {@code view.cu}, which draw, count and edit the cells as they are before a given pass. */
final class TileViewKernels {
    private record TilePosition(long column, long row) {}

    private final Gpu gpu;
    private final Stream stream;
    private final TileLattice lattice;
    private final TilePool pool;
    private final PoolKernels poolKernels;
    private final Kernel draw;
    private final Kernel count;
    private final Kernel claim;
    private final Kernel exchange;

    TileViewKernels(Gpu gpu, Stream stream, TileLattice lattice, TilePool pool, PoolKernels poolKernels) {
        this.gpu = gpu;
        this.stream = stream;
        this.lattice = lattice;
        this.pool = pool;
        this.poolKernels = poolKernels;
        KernelSource source = source(lattice.shape());
        draw = gpu.kernel(source, "draw");
        count = gpu.kernel(source, "count");
        claim = gpu.kernel(source, "claim");
        exchange = gpu.kernel(source, "exchange");
    }

    static KernelSource source(TileShape shape) {
        return GpuCanvas.withHeader(shape.source("view.cu", PoolKernels.THREADS));
    }

    void draw(long pass, Canvas canvas) {
        GpuCanvas gpuCanvas = canvas.onGpu(gpu);
        for (DrawingPass drawing : canvas.passes()) {
            LongStream view = gpuCanvas.parameters(drawing, canvas.columns(lattice.left()), canvas.rows(lattice.top()));
            poolKernels.launchOnAll(
                    draw, LongStream.concat(LongStream.of(pass), view).toArray());
            gpuCanvas.finish(drawing, stream);
        }
    }

    /** Adds the population to the totals. */
    void count(long pass, GpuTotals totals) {
        poolKernels.launchOnAll(count, pass, totals.address());
    }

    /**
     * Returns the positions of the tiles that the listed cells lie in, in the format of a list of cells. The result is
     * empty if a cell is beyond the lattice.
     */
    Optional<long[]> positions(long[] cells) {
        var positions = new HashSet<TilePosition>();
        int level = lattice.shape().level();
        for (int i = 0; i < cells.length; i += CellEdits.FIELDS) {
            var position = new TilePosition(cells[i] >> level, cells[i + 1] >> level);
            if (isBeyond(position.column, lattice.grid().width())
                    || isBeyond(position.row, lattice.grid().height())) {
                return Optional.empty();
            }
            positions.add(position);
        }
        return Optional.of(positions.stream()
                .flatMapToLong(position -> LongStream.of(position.column, position.row, 0))
                .toArray());
    }

    private static boolean isBeyond(long tile, int gridSide) {
        return gridSide == 0 && (tile < 1 || tile > TileLattice.MAX_TILES_ACROSS);
    }

    /**
     * Swaps the states in a list of cells with those in the tiles. The pool must have a free tile for each of their
     * positions.
     */
    void exchange(long pass, long[] positions, long[] cells) {
        long directory = pool.directoryAddress();
        CellEditTransfer.run(
                gpu, stream, claim, PoolKernels.THREADS, positions, LongStream.of(directory, pool.capacity()));
        CellEditTransfer.run(
                gpu, stream, exchange, PoolKernels.THREADS, cells, LongStream.of(directory, pool.capacity(), pass));
    }
}
