package dev.lockstep.life.engine.hashlife.gpu;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import dev.lockstep.life.cells.Digest;
import dev.lockstep.life.cells.Leaf;
import dev.lockstep.life.cells.PartialSummary;
import dev.lockstep.life.cells.Summary;
import dev.lockstep.life.engine.hashlife.gpu.TreeTrace.Levels;
import dev.lockstep.life.engine.hashlife.gpu.TreeTrace.Span;
import dev.lockstep.runtime.cuda.DeviceBuffer;
import dev.lockstep.runtime.cuda.Kernel;
import dev.lockstep.runtime.cuda.KernelSource;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.math.BigInteger;
import java.util.Arrays;

/**
 * Measures a tree's population, box and digest with the kernels of {@code measure.cu}. The host adds up only the levels
 * whose numbers are too large for those.
 */
final class TreeMeasurer {
    /** Up to this level a population fits 64 bits and a coordinate 32. */
    private static final int MAX_GPU_LEVEL = 31;

    private static final int MEASURE_BYTES = 32;

    private final GpuNodeStore store;
    private final Kernel measureWindows;
    private final Kernel measureBranches;
    private final Kernel countOccupied;

    TreeMeasurer(GpuNodeStore store) {
        this.store = store;
        KernelSource source = source(store.sizes().planes());
        measureWindows = store.gpu().kernel(source, "measure_windows");
        measureBranches = store.gpu().kernel(source, "measure_branches");
        countOccupied = store.gpu().kernel(source, "count_occupied");
    }

    static KernelSource source(int planes) {
        return HashLifeSources.of("measure.cu", planes);
    }

    Summary measure(GpuRoot root, Levels levels) {
        int top = Math.min(root.level(), MAX_GPU_LEVEL);
        Summary[] below = measureOnGpu(levels, top);
        var download = new TreeDownload(store, levels);
        for (int level = top + 1; level <= root.level(); level++) {
            below = combine(download.quarters(level), below, ONE.shiftLeft(level - 1));
        }
        return below[0].translate(root.x(), root.y());
    }

    /** Counts the windows that have a cell in them, at every place where they occur. The count may be rounded, or infinite. */
    double occupiedWindows(Levels levels) {
        try (var counts = store.borrow((long) levels.count() * Double.BYTES)) {
            for (int level = Leaf.LEVEL; level <= levels.rootLevel(); level++) {
                Span span = levels.at(level);
                store.launch(
                        countOccupied,
                        span.count(),
                        span.first(),
                        span.count(),
                        counts.buffer().address(),
                        level);
            }
            return store.download(counts.buffer(), 0, Double.BYTES).get(JAVA_DOUBLE, 0);
        }
    }

    /** Returns the summaries of the nodes of one level. */
    private Summary[] measureOnGpu(Levels levels, int top) {
        try (var values = store.borrow((long) levels.count() * MEASURE_BYTES)) {
            DeviceBuffer measures = values.buffer();
            Span windows = levels.at(Leaf.LEVEL);
            store.launch(
                    measureWindows,
                    (long) windows.count() * GpuNodeStore.LANES,
                    windows.first(),
                    windows.count(),
                    measures.address());
            for (int level = Leaf.LEVEL + 1; level <= top; level++) {
                Span span = levels.at(level);
                long half = 1L << (level - 1);
                store.launch(
                        measureBranches,
                        span.count(),
                        span.first(),
                        span.count(),
                        measures.address(),
                        half,
                        Digest.factor(half, 0),
                        Digest.factor(0, half));
            }
            Span span = levels.at(top);
            MemorySegment bytes =
                    store.download(measures, (long) span.first() * MEASURE_BYTES, (long) span.count() * MEASURE_BYTES);
            return bytes.elements(MemoryLayout.sequenceLayout(MEASURE_BYTES / Long.BYTES, JAVA_LONG))
                    .map(TreeMeasurer::decode)
                    .toArray(Summary[]::new);
        }
    }

    /** Reads a {@code Measure}. */
    private static Summary decode(MemorySegment measure) {
        long[] box = Arrays.stream(measure.asSlice(2 * Long.BYTES).toArray(JAVA_INT))
                .mapToLong(Integer::toUnsignedLong)
                .toArray();
        return new PartialSummary(
                        measure.getAtIndex(JAVA_LONG, 0),
                        measure.getAtIndex(JAVA_LONG, 1),
                        box[0],
                        box[1],
                        box[2],
                        box[3])
                .toSummary();
    }

    private static Summary[] combine(int[] places, Summary[] below, BigInteger half) {
        Summary[] sums = new Summary[places.length / 4];
        Arrays.fill(sums, Summary.EMPTY);
        for (int i = 0; i < places.length; i++) {
            if (places[i] != 0) {
                Summary quarter = below[places[i] - 1].translate(i % 2 == 0 ? ZERO : half, i % 4 < 2 ? ZERO : half);
                sums[i / 4] = sums[i / 4].plus(quarter);
            }
        }
        return sums;
    }
}
