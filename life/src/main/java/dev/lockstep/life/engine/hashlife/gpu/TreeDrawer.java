package dev.lockstep.life.engine.hashlife.gpu;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import dev.lockstep.life.Viewport;
import dev.lockstep.life.cells.Leaf;
import dev.lockstep.life.engine.hashlife.gpu.TreeTrace.Levels;
import dev.lockstep.life.engine.hashlife.gpu.TreeTrace.Span;
import dev.lockstep.life.raster.Canvas;
import dev.lockstep.life.raster.DrawingPass;
import dev.lockstep.life.raster.GpuCanvas;
import dev.lockstep.life.raster.LiveStates;
import dev.lockstep.runtime.cuda.Kernel;
import dev.lockstep.runtime.cuda.KernelSource;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/** Draws a tree with the kernels of {@code draw.cu}, which explains the method and the word <em>unit</em>. */
final class TreeDrawer {
    /** A view is at most 2^this units wide, so it lies within 2×2 nodes that are this many levels higher. */
    private static final int COVERING_HEIGHT = Integer.SIZE - Integer.numberOfLeadingZeros(Viewport.MAX_SIDE);

    /** Up to this level the number of cells in a pixel fits the canvas's 64 bits. */
    private static final int MAX_COUNT_LEVEL = 31;

    private static final int CORNERS_BYTES = 4 * Double.BYTES;

    /** The columns or the rows of units that are in view, counted from the root's edge. */
    private record Range(BigInteger first, int count) {
        /** For a root that starts at the cell {@code edge}, and a view of some pixels from the pixel {@code start} on. */
        static Range of(BigInteger edge, int rootLevel, int unit, BigInteger start, int pixels, int zoom) {
            BigInteger from = start.shiftLeft(zoom).subtract(edge);
            BigInteger last =
                    from.add(BigInteger.valueOf(pixels).shiftLeft(zoom)).subtract(ONE);
            BigInteger first = from.shiftRight(unit).max(ZERO);
            BigInteger end = last.shiftRight(unit).add(ONE).min(ONE.shiftLeft(rootLevel - unit));
            return new Range(first, end.subtract(first).max(ZERO).intValueExact());
        }
    }

    private final GpuNodeStore store;
    private final Kernel drawWindows;
    private final Kernel countWindows;
    private final Kernel countBranches;
    private final Kernel drawCorners;

    TreeDrawer(GpuNodeStore store) {
        this.store = store;
        KernelSource source = source(store.sizes().planes());
        drawWindows = store.gpu().kernel(source, "draw_windows");
        countWindows = store.gpu().kernel(source, "count_windows");
        countBranches = store.gpu().kernel(source, "count_branches");
        drawCorners = store.gpu().kernel(source, "draw_corners");
    }

    static KernelSource source(int planes) {
        return GpuCanvas.withHeader(HashLifeSources.of("draw.cu", planes));
    }

    /** Draws a root. It asks for the root's levels only if it is zoomed out far enough to need them. */
    void draw(GpuRoot root, Supplier<Levels> levels, Canvas canvas) {
        for (DrawingPass pass : canvas.passes()) {
            draw(root, levels, canvas, pass);
        }
    }

    private void draw(GpuRoot root, Supplier<Levels> levels, Canvas canvas, DrawingPass pass) {
        Viewport view = canvas.view();
        int zoom = view.level();
        int unit = Math.clamp(zoom, Leaf.LEVEL, root.level());
        Range columns = Range.of(root.x(), root.level(), unit, view.x(), view.width(), zoom);
        Range rows = Range.of(root.y(), root.level(), unit, view.y(), view.height(), zoom);
        long units = root.node() == 0 ? 0 : (long) columns.count() * rows.count();
        GpuCanvas target = canvas.onGpu(store.gpu());
        int countLevel = Math.min(zoom, MAX_COUNT_LEVEL);
        if (units == 0) {
            target.finish(pass, store.stream(), countLevel);
            return;
        }
        BigInteger left = root.x().add(columns.first().shiftLeft(unit));
        BigInteger top = root.y().add(rows.first().shiftLeft(unit));
        long[] gridAndCanvas = LongStream.concat(
                        grid(root, unit, columns, rows),
                        target.parameters(pass, canvas.columns(left), canvas.rows(top)))
                .toArray();
        if (zoom < Leaf.LEVEL) {
            store.launch(drawWindows, units * GpuNodeStore.LANES, gridAndCanvas);
            target.finish(pass, store.stream(), countLevel);
            return;
        }
        Levels listed = levels.get();
        try (var corners = store.borrow((long) listed.count() * CORNERS_BYTES)) {
            countCorners(root, listed, unit, pass.counted(), corners.buffer().address());
            int column = pixelBeforeCut(left, unit, zoom, view.x(), ONE);
            int row = pixelBeforeCut(top, unit, zoom, view.y(), ONE);
            LongStream placement = LongStream.of(
                    corners.buffer().address(),
                    column,
                    row,
                    pixelBeforeCut(left, unit, zoom, view.x(), ZERO) - column,
                    pixelBeforeCut(top, unit, zoom, view.y(), ZERO) - row,
                    2L * (countLevel - zoom + unit));
            store.launch(
                    drawCorners,
                    units,
                    LongStream.concat(Arrays.stream(gridAndCanvas), placement).toArray());
            target.finish(pass, store.stream(), countLevel);
        }
    }

    /**
     * Returns the pixel of the cell that lies some cells before the cut of a unit that starts at {@code edge}. The cut is the
     * first coordinate in the unit that is a multiple of its side.
     */
    private static int pixelBeforeCut(BigInteger edge, int unit, int zoom, BigInteger viewStart, BigInteger cells) {
        BigInteger cut = edge.negate().shiftRight(unit).negate().shiftLeft(unit);
        return cut.subtract(cells).shiftRight(zoom).subtract(viewStart).intValueExact();
    }

    /** Returns the {@code GRID_PARAMETERS}. */
    private LongStream grid(GpuRoot root, int unit, Range columns, Range rows) {
        int height = Math.min(COVERING_HEIGHT, root.level() - unit);
        int[] covering = {root.node(), 0, 0, 0};
        for (int bit = root.level() - unit - 1; bit >= height; bit--) {
            covering =
                    descend(covering, columns.first().testBit(bit), rows.first().testBit(bit));
        }
        int mask = (1 << height) - 1;
        return LongStream.concat(
                Arrays.stream(covering).asLongStream(),
                LongStream.of(
                        height,
                        columns.first().intValue() & mask,
                        rows.first().intValue() & mask,
                        columns.count(),
                        rows.count()));
    }

    /** Returns 2×2 of the 4×4 quarters of some nodes, beginning in the first or the second column and row. */
    private int[] descend(int[] covering, boolean east, boolean south) {
        int[] lower = new int[4];
        for (int i = 0; i < 4; i++) {
            int x = i % 2 + (east ? 1 : 0);
            int y = i / 2 + (south ? 1 : 0);
            int parent = covering[y / 2 * 2 + x / 2];
            lower[i] = parent == 0 ? 0 : store.quarters(parent)[y % 2 * 2 + x % 2];
        }
        return lower;
    }

    private void countCorners(GpuRoot root, Levels levels, int unit, LiveStates counted, long corners) {
        // The low bits of these are the distances from a node's top-left cell to its cuts, at any level.
        BigInteger cutX = root.x().negate();
        BigInteger cutY = root.y().negate();
        Span windows = levels.at(Leaf.LEVEL);
        store.launch(
                countWindows,
                (long) windows.count() * GpuNodeStore.LANES,
                windows.first(),
                windows.count(),
                corners,
                cutX.intValue() & (Leaf.SIDE - 1),
                cutY.intValue() & (Leaf.SIDE - 1),
                counted.bits());
        for (int level = Leaf.LEVEL + 1; level <= unit; level++) {
            Span span = levels.at(level);
            store.launch(
                    countBranches,
                    span.count(),
                    span.first(),
                    span.count(),
                    corners,
                    cutX.testBit(level - 1) ? 1 : 0,
                    cutY.testBit(level - 1) ? 1 : 0);
        }
    }
}
