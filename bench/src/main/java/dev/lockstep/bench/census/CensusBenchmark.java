package dev.lockstep.bench.census;

import dev.lockstep.bench.measure.BenchmarkSection;
import dev.lockstep.bench.measure.Machine;
import dev.lockstep.bench.measure.RateRow;
import dev.lockstep.life.Census;
import dev.lockstep.life.Rule;
import dev.lockstep.life.SoupRange;
import dev.lockstep.life.SoupSearch;
import dev.lockstep.life.SoupSearchOptions;
import dev.lockstep.runtime.Device;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Measures the rate of the soup census. It times whole counts, from generating the soups to naming objects and
 * measuring lifespans, after a count that warms up the JIT.
 */
public final class CensusBenchmark {
    private static final String SOUPS = "soups/s";
    private static final double SECONDS = 6;

    private CensusBenchmark() {}

    public static List<BenchmarkSection> sections() {
        return List.of(
                new BenchmarkSection("cpu-census", "Census of B3/S23 on the CPU", CensusBenchmark::cpu),
                new BenchmarkSection("gpu-census", "Census on the GPU", CensusBenchmark::gpu));
    }

    private static List<RateRow> cpu(Machine machine) {
        return IntStream.of(1, machine.threads())
                .distinct()
                .mapToObj(threads -> rate(
                        "C1, " + threads + (threads == 1 ? " thread" : " threads"),
                        "C1",
                        SoupSearchOptions.DEFAULT.withDevice(Device.CPU).withThreads(threads),
                        20_000L * threads))
                .toList();
    }

    private static List<RateRow> gpu(Machine machine) {
        var options = SoupSearchOptions.DEFAULT
                .withDevice(new Device.Gpu(machine.gpu().index()))
                .withThreads(machine.threads());
        return List.of(rate("B3/S23 C1", "C1", options, 4_000_000), rate("B3/S23 D8_1", "D8_1", options, 200_000));
    }

    private static RateRow rate(String name, String symmetry, SoupSearchOptions options, long warmUp) {
        try (var search = SoupSearch.of(Rule.LIFE, symmetry, options)) {
            long start = System.nanoTime();
            search.count(new SoupRange("warm", 0, warmUp));
            long soups =
                    Math.max(warmUp, (long) (SECONDS * 1e9 * (double) warmUp / (double) (System.nanoTime() - start)));
            start = System.nanoTime();
            Census census = search.count(new SoupRange("bench", 0, soups));
            return RateRow.of(name, 1e9 * (double) soups / (double) (System.nanoTime() - start), SOUPS)
                    .withNote(soups + " soups, " + census.unresolved().size() + " unresolved"
                            + search.reason().replace("as asked", ""));
        }
    }
}
