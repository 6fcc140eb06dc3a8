package dev.lockstep.bench.life;

import dev.lockstep.bench.measure.Machine;
import dev.lockstep.bench.measure.RateRow;
import dev.lockstep.bench.measure.TimedProcess;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Times the sparse engine on the CPU, and the shortest jobs, as whole processes. */
final class TileRates {
    private static final int SIDE = 4096;
    private static final int THREADS_SIDE = 16_384;
    private static final int GENERATIONS = 5000;
    private static final int RUNS = 5;
    private static final int SHORT_RUNS = 21;

    private TileRates() {}

    static List<RateRow> oneThread() {
        var rows = new ArrayList<RateRow>();
        try (var soup = new Bgolly(EngineRate.soup(SIDE), "B3/S23")) {
            for (String rule : List.of("B3/S23", "B36/S23", "B3678/S34678", "B2-a/S12")) {
                TimedProcess run = tiles(1, soup.file().toString(), "--rule", rule);
                rows.add(RateRow.of(rule, GENERATIONS / run.seconds(), "generations/s")
                        .withNote(times(run) + ", population " + run.field("population")));
            }
        }
        return rows;
    }

    /** The rates count only the stepping, because starting Java does not gain from threads. */
    static List<RateRow> threads(Machine machine) {
        var rows = new ArrayList<RateRow>();
        int[] counts = IntStream.of(1, 2, machine.threads())
                .filter(count -> count <= machine.threads())
                .distinct()
                .toArray();
        for (int threads : counts) {
            String soup = THREADS_SIDE + "x" + THREADS_SIDE;
            TimedProcess run = tiles(threads, "--random", soup, "--seed", "1", "--rule", "B3/S23:T0,0");
            String name = threads + (threads == 1 ? " thread" : " threads");
            RateRow row = RateRow.of(name, GENERATIONS / stepping(run), "generations/s")
                    .withNote(times(run));
            rows.add(rows.isEmpty() ? row : row.withBaseline(rows.getFirst()));
        }
        return rows;
    }

    static List<RateRow> shortJobs() {
        return List.of(shortJob("acorn -g 100"), shortJob("glider --rule B3/S23:T0,50 -g 1e9"));
    }

    private static RateRow shortJob(String arguments) {
        TimedProcess run = median(SHORT_RUNS, List.of(arguments.split(" ", -1)));
        return RateRow.of(arguments, 1 / run.seconds(), "runs/s").withNote(times(run));
    }

    private static TimedProcess tiles(int threads, String... start) {
        var arguments = new ArrayList<>(List.of(start));
        arguments.addAll(List.of("-g", "" + GENERATIONS, "--engine", "sparse", "--device", "cpu"));
        arguments.addAll(List.of("--threads", "" + threads));
        return median(RUNS, arguments);
    }

    private static TimedProcess median(int runs, List<String> arguments) {
        var command = new ArrayList<>(List.of(TimedProcess.launcher().toString(), "life", "run", "--json"));
        command.addAll(arguments);
        return TimedProcess.median(IntStream.range(0, runs)
                        .mapToObj(_ -> TimedProcess.run(command))
                        .toList())
                .orElseThrow();
    }

    private static double stepping(TimedProcess run) {
        return Double.parseDouble(run.field("seconds"));
    }

    private static String times(TimedProcess run) {
        return String.format(Locale.ROOT, "%.2f s, of which %.2f s stepping", run.seconds(), stepping(run));
    }
}
