package dev.lockstep.bench.life;

import dev.lockstep.bench.measure.Ceilings;
import dev.lockstep.bench.measure.Section;
import java.util.List;

/** The sections of {@code lockstep bench life}. */
public final class LifeBenchmark {
    private LifeBenchmark() {}

    public static List<Section> sections() {
        return List.of(
                Ceilings.HOST,
                new Section("cpu", "Life on the CPU", CpuRates::life),
                new Section("cpu-rules", "Other rules on one CPU thread", _ -> CpuRates.otherRules()),
                new Section("sparse", "Sparse tiles on the CPU, as whole processes", PlaneRates::sparse),
                new Section("hashlife", "HashLife, as whole processes", PlaneRates::hashLife),
                new Section("read", "Reading a large RLE file", _ -> CpuRates.reading()),
                Ceilings.CARD,
                new Section("gpu", "Life on the GPU", GpuRates::sizes),
                new Section("gpu-rules", "Other rules on the GPU", GpuRates::rules),
                new Section("gpu-grids", "Other grids on the GPU", GpuRates::grids),
                new Section("gpu-tiles", "Sparse tiles on the GPU", GpuUniverseRates::sparse),
                new Section("gpu-bands", "A board that streams through the GPU", GpuUniverseRates::banded),
                new Section("ladder", "What each technique buys on the GPU", TeachingKernelRates::onGpu),
                new Section("blocks", "Threads in a block", TeachingKernelRates::blockSizes));
    }
}
