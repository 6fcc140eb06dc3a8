package dev.lockstep.bench.rng;

import dev.lockstep.bench.measure.BenchmarkSection;
import java.util.List;

/** The benchmark of the random generators, on the CPU and the GPU. */
public final class RngBenchmark {
    static final String WORDS = "words/s";
    static final String NORMALS = "normals/s";

    private RngBenchmark() {}

    public static List<BenchmarkSection> sections() {
        return List.of(
                new BenchmarkSection("cpu-words", "Random words on one CPU thread", _ -> CpuRandomRates.words()),
                new BenchmarkSection("cpu-normals", "Normals on one CPU thread", _ -> CpuRandomRates.normals()),
                new BenchmarkSection("gpu-words", "Random words, made and used in one kernel", InKernelRates::words),
                new BenchmarkSection("gpu-normals", "Normals, made and used in one kernel", InKernelRates::normals),
                new BenchmarkSection(
                        "gpu-divergent", "One or two words a round, in threads that diverge", InKernelRates::divergent),
                new BenchmarkSection(
                        "gpu-doubles", "Double normals, made and used in one kernel", InKernelRates::doubleNormals),
                new BenchmarkSection(
                        "gpu-poisson", "Poisson counts, made and used in one kernel", InKernelRates::poisson),
                new BenchmarkSection(
                        "gpu-sobol", "Sobol coordinates, made and used in one kernel", InKernelRates::sobol),
                new BenchmarkSection("gpu-starts", "Starting streams in a kernel", InKernelRates::starts),
                new BenchmarkSection("gpu-fill", "Filling GPU memory with random numbers", GpuFillRates::fills),
                new BenchmarkSection(
                        "on-the-fly",
                        "Summing normals, with and without a trip through memory",
                        GpuFillRates::storedAndInKernel));
    }
}
