package dev.lockstep.bench.rng;

import static dev.lockstep.bench.rng.KernelTimer.THREADS;

import dev.lockstep.bench.measure.CurandHeaders;
import dev.lockstep.bench.measure.Machine;
import dev.lockstep.bench.measure.RateRow;
import dev.lockstep.random.Generator;
import dev.lockstep.random.Sobol;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.KernelSource;
import java.util.ArrayList;
import java.util.List;

/** Measures each generator and distribution inside a kernel, beside cuRAND. */
final class InKernelRates {
    static final List<Integer> UNROLLS = List.of(16, 32, 64);

    /** cuRAND has one Poisson method below a mean of 64, another up to 4,000, and rounds a normal above that. */
    static final List<Integer> MEANS = List.of(1, 10, 50, 1000, 100_000);

    private static final List<Integer> DOUBLE_UNROLLS = List.of(4, 8, 16);
    private static final int DRAWS = 1 << 14;
    private static final int SLOW_DRAWS = 1 << 11;
    private static final int STARTS = 1 << 8;
    private static final int SOBOL_DIMENSIONS = 64;
    private static final int WARP_LANES = 32;
    private static final String DEFAULT = Generator.DEFAULT.toString();
    private static final String THREAD = "mwc160";
    private static final String PHILOX = Curand.BASELINES.getFirst().name();

    private InKernelRates() {}

    static KernelSource ours(String file, String generator) {
        return KernelTimer.source(file)
                .withHeader("lockstep_random.cuh", Generator.of(generator).cudaHeader());
    }

    static KernelSource warp(String generator) {
        return ours("warp.cu", generator);
    }

    static KernelSource thread() {
        return ours("thread.cu", THREAD);
    }

    static KernelSource doubles() {
        return ours("doubles.cu", DEFAULT);
    }

    static KernelSource sobol(String file) {
        return KernelTimer.source(file)
                .withHeader("lockstep_sobol.cuh", Sobol.plain(SOBOL_DIMENSIONS).cudaHeader());
    }

    static List<RateRow> words(Machine machine) {
        KernelTimer timer = timer(machine.gpu(), RngBenchmark.WORDS);
        var ours = new ArrayList<RateRow>();
        for (Generator generator : Generator.all()) {
            if (generator.info().parameters().isPresent()) {
                ours.add(timer.measure(generator.toString(), warp(generator.toString()), "words"));
            }
        }
        ours.add(timer.measure(DEFAULT + ", through shared memory", warp(DEFAULT), "sharedWords"));
        ours.add(timer.measure(THREAD, thread(), "words"));
        ours.add(timer.measure("philox", thread(), "philoxWords"));
        return withEveryBaseline(timer, "Words", ours);
    }

    static List<RateRow> divergent(Machine machine) {
        var timer = new KernelTimer(machine.gpu(), "rounds/s", UNROLLS, DRAWS / 4, 0);
        return KernelTimer.compare(
                Curand.source(),
                curand -> Curand.BASELINES.stream()
                        .limit(2)
                        .map(baseline -> timer.measure(baseline.name(), curand, baseline.kernel() + "Divergent"))
                        .toList(),
                List.of(timer.measure(THREAD, thread(), "divergent")));
    }

    static List<RateRow> normals(Machine machine) {
        KernelTimer timer = timer(machine.gpu(), RngBenchmark.NORMALS);
        return withEveryBaseline(
                timer,
                "Normals",
                List.of(
                        tableNormals(machine.gpu(), DEFAULT),
                        timer.measure(DEFAULT + ", no NormalTable", warp(DEFAULT), "normalsWithoutTable"),
                        timer.measure(THREAD, thread(), "normals"),
                        timer.measure(THREAD + ", no NormalTable", thread(), "normalsWithoutTable")));
    }

    static RateRow tableNormals(Gpu gpu, String name) {
        return timer(gpu, RngBenchmark.NORMALS).measure(name, warp(DEFAULT), "normals");
    }

    static List<RateRow> doubleNormals(Machine machine) {
        var timer = new KernelTimer(machine.gpu(), RngBenchmark.NORMALS, DOUBLE_UNROLLS, DRAWS / 4, 0);
        return KernelTimer.compare(
                Curand.doubles(),
                curand -> List.of(timer.measure(PHILOX, curand, "normals")),
                List.of(
                        timer.measure(DEFAULT, doubles(), "warpNormals"),
                        timer.measure(THREAD, doubles(), "threadNormals")));
    }

    static List<RateRow> poisson(Machine machine) {
        var rows = new ArrayList<RateRow>();
        for (int mean : MEANS) {
            var timer = new KernelTimer(machine.gpu(), "counts/s", DOUBLE_UNROLLS.subList(0, 1), SLOW_DRAWS, mean);
            String suffix = ", mean " + mean;
            rows.addAll(KernelTimer.compare(
                    Curand.doubles(),
                    curand -> List.of(KernelTimer.faster(
                            timer.measure(PHILOX + suffix, curand, "poissonSingly")
                                    .withNote("curand_poisson"),
                            timer.measure(PHILOX + suffix, curand, "poissonFours")
                                    .withNote("curand_poisson4"))),
                    List.of(
                            timer.measure(DEFAULT + suffix, doubles(), "warpPoisson")
                                    .withNote("draw(PoissonDistribution)"),
                            timer.measure(THREAD + suffix, doubles(), "threadPoisson")
                                    .withNote("poisson(mean)"))));
        }
        return rows;
    }

    static List<RateRow> sobol(Machine machine) {
        KernelTimer timer = timer(machine.gpu(), RngBenchmark.WORDS);
        return KernelTimer.compare(
                CurandHeaders.addTo(sobol("curand-sobol.cu")),
                curand -> List.of(
                        timer.measure("cuRAND Sobol32 in shared memory", curand, "plainFromShared"),
                        timer.measure("cuRAND Sobol32", curand, "plain")),
                List.of(
                        timer.measure("sobol-plain", sobol("sobol.cu"), "plain"),
                        timer.measure("sobol", sobol("sobol.cu"), "scrambled"),
                        timer.measure("sobol in shared memory", sobol("sobol.cu"), "scrambledFromShared")));
    }

    static List<RateRow> starts(Machine machine) {
        var timer = new KernelTimer(machine.gpu(), "streams/s", UNROLLS.subList(0, 1), STARTS, 0);
        double lanes = timer.measure(DEFAULT, warp(DEFAULT), "starts").rate();
        return List.of(
                RateRow.of(DEFAULT, lanes / WARP_LANES, timer.unit()).withNote("each with one draw in every lane"),
                timer.measure(THREAD, thread(), "starts").withNote("each with one draw"));
    }

    private static KernelTimer timer(Gpu gpu, String unit) {
        return new KernelTimer(gpu, unit, UNROLLS, DRAWS, 0);
    }

    private static List<RateRow> withEveryBaseline(KernelTimer timer, String kind, List<RateRow> ours) {
        return KernelTimer.compare(
                Curand.source(),
                curand -> {
                    try (var stream = timer.gpu().newStream()) {
                        for (int unroll : UNROLLS) {
                            timer.gpu()
                                    .kernel(curand.with("UNROLL", unroll), "prepareMtgp")
                                    .launch(stream, 1, THREADS);
                        }
                        stream.synchronize();
                    }
                    return Curand.BASELINES.stream()
                            .map(baseline -> timer.measure(baseline.name(), curand, baseline.kernel() + kind))
                            .toList();
                },
                ours);
    }
}
