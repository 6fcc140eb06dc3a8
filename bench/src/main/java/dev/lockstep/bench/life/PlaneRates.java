package dev.lockstep.bench.life;

import dev.lockstep.bench.measure.Machine;
import dev.lockstep.bench.measure.RateRow;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Times the CPU's engines for the unbounded plane against bgolly, as whole processes, on patterns that come with Golly.
 */
final class PlaneRates {
    private static final int SOUP_SIDE = 4096;
    private static final int SOUP_GENERATIONS = 5000;

    private record Workload(String name, String file, long generations) {}

    /** Each takes QuickLife about ten seconds. */
    private static final List<Workload> SPARSE = List.of(
            new Workload("breeder", "Life/Breeders/breeder.lif", 11_000),
            new Workload("Lidka", "Life/Methuselahs/lidka-predecessor.rle", 4_000_000));

    private static final List<Workload> HASHED = List.of(
            new Workload("metacatacryst", "HashLife/metacatacryst.mc", 1L << 33),
            new Workload("unlimited-novelty", "HashLife/unlimited-novelty.mc", 1L << 17),
            new Workload("hexadecimal", "HashLife/hexadecimal.mc.gz", 1L << 19),
            new Workload("linear-propagator", "HashLife/linear-propagator-p237228340.mc.gz", 1L << 25));

    private PlaneRates() {}

    static List<RateRow> sparse(Machine machine) {
        Path patterns = Bgolly.patterns();
        var rows = new ArrayList<RateRow>();
        try (var soup = new Bgolly(EngineRate.soup(SOUP_SIDE), "B3/S23")) {
            rows.addAll(besideQuickLife("soup", soup.file(), SOUP_GENERATIONS, machine));
        }
        for (Workload each : SPARSE) {
            rows.addAll(besideQuickLife(each.name, patterns.resolve(each.file), each.generations, machine));
        }
        return rows;
    }

    private static List<RateRow> besideQuickLife(String name, Path file, long generations, Machine machine) {
        EngineComparison comparison = comparison(name, file, generations, "QuickLife", machine);
        comparison.fixed("sparse");
        comparison.fixed("hashlife");
        comparison.auto();
        return comparison.rows();
    }

    static List<RateRow> hashLife(Machine machine) {
        var rows = new ArrayList<RateRow>();
        double theirs = 1;
        double ours = 1;
        for (Workload each : HASHED) {
            EngineComparison comparison =
                    comparison(each.name, Bgolly.patterns().resolve(each.file), each.generations, "HashLife", machine);
            theirs *= comparison.rows().getFirst().rate();
            ours *= comparison.fixed("hashlife").orElseThrow().rate();
            comparison.fixed("sparse");
            comparison.auto();
            rows.addAll(comparison.rows());
        }
        String unit = rows.getFirst().unit();
        RateRow mean = RateRow.of("bgolly's", Math.pow(theirs, 1.0 / HASHED.size()), unit);
        rows.add(RateRow.of("geometric mean, hashlife", Math.pow(ours, 1.0 / HASHED.size()), unit)
                .withBaseline(mean));
        return rows;
    }

    private static EngineComparison comparison(
            String name, Path file, long generations, String algorithm, Machine machine) {
        var comparison = new EngineComparison(
                name,
                generations,
                List.of(
                        file.toString(),
                        "--memory",
                        Bgolly.MEGABYTES + "M",
                        "--device",
                        "cpu",
                        "--threads",
                        "" + machine.threads()));
        comparison.peer("bgolly", Bgolly.seconds(file, algorithm, generations));
        return comparison;
    }
}
