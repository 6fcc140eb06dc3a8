package dev.lockstep.life.engine.sparse.gpu;

import dev.lockstep.life.cells.CellEdits;
import dev.lockstep.life.kernel.gpu.CellEditTransfer;
import dev.lockstep.life.kernel.gpu.GpuTotals;
import dev.lockstep.life.raster.Canvas;
import dev.lockstep.life.raster.GpuCanvas;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.Kernel;
import dev.lockstep.runtime.cuda.KernelSource;
import dev.lockstep.runtime.cuda.Stream;
import java.util.HashSet;
import java.util.Optional;
import java.util.stream.LongStream;

/** Launches the kernels of {@code view.cu}, which see the cells as they are before a pass. */
final class TileViewKernels {
    private record Place(long column, long row) {}

    private final Gpu gpu;
    private final Stream stream;
    private final TileLattice lattice;
    private final TilePool pool;
    private final PoolKernels launcher;
    private final Kernel draw;
    private final Kernel count;
    private final Kernel claim;
    private final Kernel exchange;

    TileViewKernels(Gpu gpu, Stream stream, TileLattice lattice, TilePool pool, PoolKernels launcher) {
        this.gpu = gpu;
        this.stream = stream;
        this.lattice = lattice;
        this.pool = pool;
        this.launcher = launcher;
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
        GpuCanvas card = canvas.on(gpu);
        LongStream view = card.parameters(canvas.columns(lattice.left()), canvas.rows(lattice.top()));
        launcher.launchOnAll(draw, LongStream.concat(LongStream.of(pass), view).toArray());
        card.finish(stream);
    }

    /** Adds the population to the totals. */
    void count(long pass, GpuTotals totals) {
        launcher.launchOnAll(count, pass, totals.address());
    }

    /** The tiles that listed cells lie in, as such a list, unless one is beyond the lattice. */
    Optional<long[]> places(long[] cells) {
        var places = new HashSet<Place>();
        int level = lattice.shape().level();
        for (int i = 0; i < cells.length; i += CellEdits.FIELDS) {
            var place = new Place(cells[i] >> level, cells[i + 1] >> level);
            if (isBeyond(place.column, lattice.grid().width())
                    || isBeyond(place.row, lattice.grid().height())) {
                return Optional.empty();
            }
            places.add(place);
        }
        return Optional.of(places.stream()
                .flatMapToLong(place -> LongStream.of(place.column, place.row, 0))
                .toArray());
    }

    private static boolean isBeyond(long tile, int gridSide) {
        return gridSide == 0 && (tile < 1 || tile > TileLattice.MAX_TILES_ACROSS);
    }

    /** Swaps the states of listed cells with the tiles'. The pool must have a free tile for each of their places. */
    void exchange(long pass, long[] places, long[] cells) {
        long directory = pool.directoryAddress();
        CellEditTransfer.run(
                gpu, stream, claim, PoolKernels.THREADS, places, LongStream.of(directory, pool.capacity()));
        CellEditTransfer.run(
                gpu, stream, exchange, PoolKernels.THREADS, cells, LongStream.of(directory, pool.capacity(), pass));
    }
}
