package dev.lockstep.bench.rng;

import dev.lockstep.bench.measure.Section;
import java.util.List;

/** The benchmark of the random generators, on the CPU and the GPU. */
public final class RngBenchmark {
    static final String WORDS = "words/s";
    static final String NORMALS = "normals/s";

    private RngBenchmark() {}

    public static List<Section> sections() {
        return List.of(
                new Section("cpu-words", "Random words on one CPU thread", _ -> CpuRandomRates.words()),
                new Section("cpu-normals", "Normals on one CPU thread", _ -> CpuRandomRates.normals()),
                new Section("gpu-words", "Random words, made and used in one kernel", InKernelRates::words),
                new Section("gpu-normals", "Normals, made and used in one kernel", InKernelRates::normals),
                new Section("gpu-starts", "Starting streams in a kernel", InKernelRates::starts),
                new Section("gpu-fill", "Filling GPU memory with random numbers", GpuFillRates::fills),
                new Section(
                        "on-the-fly",
                        "Summing normals, with and without a trip through memory",
                        GpuFillRates::storedAndInKernel));
    }
}
