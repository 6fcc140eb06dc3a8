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
import java.util.ArrayList;
import java.util.List;

/**
 * Measures the rate of the soup census. It times whole counts, from generating the soups to naming objects and
 * measuring lifespans, after a count that warms up the JIT.
 */
public final class CensusBenchmark {
    private static final String SOUPS = "soups/s";

    private CensusBenchmark() {}

    public static List<BenchmarkSection> sections() {
        return List.of(
                new BenchmarkSection("cpu-census", "Census on the CPU", CensusBenchmark::cpu),
                new BenchmarkSection("gpu-census", "Census on the GPU", CensusBenchmark::gpu));
    }

    private static List<RateRow> cpu(Machine machine) {
        SoupSearchOptions one = SoupSearchOptions.DEFAULT.withDevice(Device.CPU).withThreads(1);
        var rows = new ArrayList<>(List.of(
                rate("B3/S23", "C1", one, 1, 40_000, 100_000),
                rate("B3/S23", "D8_1", one, 1, 40_000, 100_000),
                rate("B36/S23", "C1", one, 1, 1000, 5000)));
        int threads = machine.threads();
        if (threads > 1) {
            rows.add(rate("B3/S23", "C1", one, threads, 20_000L * threads, 50_000L * threads));
        }
        return rows;
    }

    private static List<RateRow> gpu(Machine machine) {
        var options = SoupSearchOptions.DEFAULT.withDevice(
                new Device.Gpu(machine.gpu().index()));
        int threads = machine.threads();
        return List.of(
                rate("B3/S23", "C1", options, threads, 4_000_000, 100_000_000),
                rate("B3/S23", "C1", options, threads, 1_000_000, 3_000_000),
                rate("B3/S23", "C1", options, 2, 1_000_000, 100_000_000),
                rate("B3/S23", "D8_1", options, threads, 1_000_000, 10_000_000));
    }

    private static RateRow rate(
            String rule, String symmetry, SoupSearchOptions options, int threads, long warmUp, long soups) {
        try (var search = SoupSearch.of(Rule.parse(rule), symmetry, options.withThreads(threads))) {
            search.count(new SoupRange("warm", 0, warmUp));
            long start = System.nanoTime();
            Census census = search.count(new SoupRange("bench", 0, soups));
            String name = rule + " " + symmetry + ", " + threads + (threads == 1 ? " thread" : " threads");
            return RateRow.of(name, 1e9 * (double) soups / (double) (System.nanoTime() - start), SOUPS)
                    .withNote(soups + " soups, " + census.unresolved().size() + " unresolved"
                            + search.reason().replace("as asked", ""));
        }
    }
}
