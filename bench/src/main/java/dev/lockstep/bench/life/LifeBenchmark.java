package dev.lockstep.bench.life;

import dev.lockstep.bench.measure.BenchmarkSection;
import dev.lockstep.bench.measure.Ceilings;
import dev.lockstep.bench.patterns.TablePatterns;
import java.util.List;

/** The sections of {@code lockstep bench life}. */
public final class LifeBenchmark {
    private LifeBenchmark() {}

    public static List<BenchmarkSection> sections() {
        return List.of(
                Ceilings.HOST,
                new BenchmarkSection("cpu", "Life on the CPU", CpuRates::life),
                new BenchmarkSection("cpu-rules", "Other rules on one CPU thread", _ -> CpuRates.otherRules()),
                new BenchmarkSection("cpu-tables", "Rule tables on one CPU thread", _ -> TableRates.onOneThread()),
                new BenchmarkSection("bosco", "Bosco's rule on one CPU thread", _ -> RangeRates.bosco()),
                new BenchmarkSection("cpu-ranges", "Longer ranges on one CPU thread", _ -> RangeRates.onCpu()),
                new BenchmarkSection("short", "Short jobs, as whole processes", _ -> TileRates.shortJobs()),
                new BenchmarkSection("tiles", "A soup on one thread, as whole processes", _ -> TileRates.oneThread()),
                new BenchmarkSection("tile-threads", "A large soup on several threads", TileRates::threads),
                new BenchmarkSection("sparse", "Sparse tiles on the CPU, as whole processes", PlaneRates::sparse),
                new BenchmarkSection("hashlife", "HashLife, as whole processes", PlaneRates::hashLife),
                new BenchmarkSection("hashlife-tables", "HashLife under rule tables", TablePatterns::measure),
                new BenchmarkSection("read", "Reading a large RLE file", _ -> CpuRates.reading()),
                Ceilings.GPU,
                new BenchmarkSection("gpu", "Life on the GPU", GpuRates::sizes),
                new BenchmarkSection("gpu-rules", "Other rules on the GPU", GpuRates::rules),
                new BenchmarkSection("gpu-tables", "Rule tables on the GPU", TableRates::onGpu),
                new BenchmarkSection("gpu-ranges", "Longer ranges on the GPU", RangeRates::onGpu),
                new BenchmarkSection("gpu-grids", "Other grids on the GPU", GpuRates::grids),
                new BenchmarkSection("gpu-tiles", "Sparse tiles on the GPU", GpuUniverseRates::sparse),
                new BenchmarkSection("gpu-bands", "A board that streams through the GPU", GpuUniverseRates::banded),
                new BenchmarkSection("ladder", "What each technique buys on the GPU", TeachingKernelRates::onGpu),
                new BenchmarkSection("blocks", "Threads in a block", TeachingKernelRates::blockSizes));
    }
}
