package dev.lockstep.bench.rng;

import dev.lockstep.bench.measure.CurandHeaders;
import dev.lockstep.bench.measure.Machine;
import dev.lockstep.bench.measure.RateRow;
import dev.lockstep.bench.measure.Stopwatch;
import dev.lockstep.random.Generator;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.Kernel;
import dev.lockstep.runtime.cuda.KernelSource;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;

/** Measures generators inside a kernel that consumes its numbers at once. The time includes seeding the generators. */
final class InKernelRates {
    static final int THREADS = 256;
    static final long SEED = 1;

    /**
     * Each generator is compiled and timed with each of these unroll factors, because the best one differs between
     * generators.
     */
    static final List<Integer> UNROLLS = List.of(16, 32, 64);

    private static final int DRAWS = 1 << 14;
    private static final int STARTS = 1 << 8;
    private static final int WAVES = 4;
    private static final int WARP_LANES = 32;
    private static final String DEFAULT = Generator.DEFAULT.toString();

    private InKernelRates() {}

    static KernelSource source(String file) {
        return KernelSource.of(file, resource(file))
                .withHeader("consume.cuh", resource("consume.cuh"))
                .withOccupancyHeader()
                .with("THREADS", THREADS);
    }

    static KernelSource warp(String generator) {
        return source("warp.cu")
                .withHeader("lockstep_random.cuh", Generator.of(generator).cudaHeader());
    }

    private static String resource(String file) {
        return KernelSource.read(InKernelRates.class.getResourceAsStream(file));
    }

    static List<RateRow> words(Machine machine) {
        Gpu gpu = machine.gpu();
        var ours = new ArrayList<RateRow>();
        for (Generator generator : Generator.all()) {
            if (generator.info().parameters().isPresent()) {
                String name = generator.toString();
                ours.add(measure(gpu, name, warp(name), "words", RngBenchmark.WORDS));
            }
        }
        ours.add(measure(gpu, DEFAULT + ", through shared memory", warp(DEFAULT), "sharedWords", RngBenchmark.WORDS));
        return withBaselines(gpu, "Words", RngBenchmark.WORDS, ours);
    }

    static List<RateRow> normals(Machine machine) {
        Gpu gpu = machine.gpu();
        RateRow plain =
                measure(gpu, DEFAULT + ", no NormalTable", warp(DEFAULT), "normalsWithoutTable", RngBenchmark.NORMALS);
        return withBaselines(gpu, "Normals", RngBenchmark.NORMALS, List.of(tableNormals(gpu, DEFAULT), plain));
    }

    static RateRow tableNormals(Gpu gpu, String name) {
        return measure(gpu, name, warp(DEFAULT), "normals", RngBenchmark.NORMALS);
    }

    static List<RateRow> starts(Machine machine) {
        Gpu gpu = machine.gpu();
        double rate =
                rate(gpu, gpu.kernel(warp(DEFAULT).with("UNROLL", UNROLLS.getFirst()), "starts"), STARTS) / WARP_LANES;
        return List.of(RateRow.of(DEFAULT, rate, "streams/s").withNote("each with one draw in every lane"));
    }

    private static List<RateRow> withBaselines(Gpu gpu, String kind, String unit, List<RateRow> ours) {
        KernelSource curand = Curand.source().orElse(null);
        if (curand == null) {
            return ours.stream().map(row -> row.withNote(CurandHeaders.ABSENT)).toList();
        }
        try (var stream = gpu.newStream()) {
            for (int unroll : UNROLLS) {
                gpu.kernel(curand.with("UNROLL", unroll), "prepareMtgp").launch(stream, 1, THREADS);
            }
            stream.synchronize();
        }
        var rows = new ArrayList<RateRow>();
        Curand.BASELINES.forEach(
                baseline -> rows.add(measure(gpu, baseline.name(), curand, baseline.kernel() + kind, unit)));
        rows.addAll(ours);
        RateRow philox = rows.getFirst();
        rows.replaceAll(row -> row.name().equals(philox.name()) ? row : row.withBaseline(philox));
        return rows;
    }

    private static RateRow measure(Gpu gpu, String name, KernelSource source, String function, String unit) {
        DoubleSummaryStatistics rates = UNROLLS.stream()
                .mapToDouble(unroll -> rate(gpu, gpu.kernel(source.with("UNROLL", unroll), function), DRAWS))
                .summaryStatistics();
        long share = Math.round(100 * rates.getMin() / rates.getMax());
        return RateRow.of(name, rates.getMax(), unit)
                .withNote("best of three unrollings; the worst has " + share + "%");
    }

    private static double rate(Gpu gpu, Kernel kernel, int count) {
        int blocks = WAVES * gpu.multiprocessors() * kernel.residentBlocks(THREADS);
        try (var stream = gpu.newStream();
                var out = gpu.allocate((long) blocks * THREADS * Integer.BYTES)) {
            Runnable launch = () -> kernel.launch(stream, blocks, THREADS, out.address(), count, SEED);
            return (double) blocks * THREADS * count / Stopwatch.onGpu(gpu, stream, launch);
        }
    }
}
