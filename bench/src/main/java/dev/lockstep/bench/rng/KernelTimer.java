package dev.lockstep.bench.rng;

import dev.lockstep.bench.measure.CurandHeaders;
import dev.lockstep.bench.measure.RateRow;
import dev.lockstep.bench.measure.Stopwatch;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.Kernel;
import dev.lockstep.runtime.cuda.KernelSource;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Times kernels that consume their random numbers at once, as {@code consume.cuh} does. The time includes seeding.
 *
 * @param unrolls each kernel is timed with each of these unroll factors, because the best one differs between generators
 * @param draws the values that each thread draws
 * @param parameter the distribution's parameter, for a kernel that takes one
 */
record KernelTimer(Gpu gpu, String unit, List<Integer> unrolls, int draws, double parameter) {
    static final int THREADS = 256;
    static final long SEED = 1;

    private static final int WAVES = 4;

    static KernelSource source(String file) {
        return KernelSource.of(file, resource(file))
                .withHeader("consume.cuh", resource("consume.cuh"))
                .withHeader("curand-philox.cuh", resource("curand-philox.cuh"))
                .withOccupancyHeader()
                .with("THREADS", THREADS);
    }

    /** Puts cuRAND's rows first, and compares all others with the first of them. Without cuRAND, it says so in a note. */
    static List<RateRow> compare(
            Optional<KernelSource> curand, Function<KernelSource, List<RateRow>> baselines, List<RateRow> ours) {
        if (curand.isEmpty()) {
            return ours.stream().map(row -> row.withNote(CurandHeaders.ABSENT)).toList();
        }
        var rows = new ArrayList<>(baselines.apply(curand.get()));
        rows.addAll(ours);
        RateRow first = rows.getFirst();
        rows.replaceAll(row -> row.name().equals(first.name()) ? row : row.withBaseline(first));
        return rows;
    }

    /** Returns the row that has the higher rate. */
    static RateRow faster(RateRow one, RateRow other) {
        return one.rate() >= other.rate() ? one : other;
    }

    RateRow measure(String name, KernelSource source, String function) {
        DoubleSummaryStatistics rates = unrolls.stream()
                .mapToDouble(unroll -> rate(gpu.kernel(source.with("UNROLL", unroll), function)))
                .summaryStatistics();
        RateRow row = RateRow.of(name, rates.getMax(), unit);
        long share = Math.round(100 * rates.getMin() / rates.getMax());
        return unrolls.size() == 1
                ? row
                : row.withNote("best of " + unrolls.size() + " unrollings; the worst has " + share + "%");
    }

    double rate(Kernel kernel) {
        int blocks = WAVES * gpu.multiprocessors() * kernel.residentBlocks(THREADS);
        try (var stream = gpu.newStream();
                var out = gpu.allocate((long) blocks * THREADS * Integer.BYTES)) {
            Runnable launch = () -> kernel.launch(
                    stream, blocks, THREADS, out.address(), draws, SEED, Double.doubleToRawLongBits(parameter));
            return (double) blocks * THREADS * draws / Stopwatch.onGpu(gpu, stream, launch);
        }
    }

    private static String resource(String file) {
        return KernelSource.read(KernelTimer.class.getResourceAsStream(file));
    }
}
