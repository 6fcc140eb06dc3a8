package dev.lockstep.bench.life;

import dev.lockstep.bench.measure.RateRow;
import dev.lockstep.bench.measure.TimedProcess;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Times one job as whole processes: in another program (the peer), in each named engine, and with the automatic choice.
 */
final class EngineComparison {
    private static final String GENERATIONS = "generations/s";
    private static final int RUNS = 3;

    /** An engine that takes this many times as long as the best so far is not the best, and is stopped. */
    private static final double MAX_SLOWDOWN = 2;

    private final String name;
    private final long generations;
    private final List<String> arguments;
    private final List<RateRow> rows = new ArrayList<>();
    private @Nullable RateRow peer;
    private @Nullable RateRow best;
    private @Nullable String digest;

    /** Takes the job's arguments for the launcher, apart from the generations and the engine. */
    EngineComparison(String name, long generations, List<String> arguments) {
        this.name = name;
        this.generations = generations;
        this.arguments = arguments;
    }

    List<RateRow> rows() {
        return rows;
    }

    void peer(String program, double seconds) {
        peer = row(program, seconds, "");
        rows.add(peer);
    }

    /** Runs an engine, with any further arguments. Its row is compared with the peer's, or else with the first row. */
    Optional<RateRow> fixed(String engine, String... more) {
        RateRow leader = best;
        double limit = leader == null ? Double.POSITIVE_INFINITY : MAX_SLOWDOWN * generations / leader.rate();
        Optional<RateRow> row = run(engine, List.of(more), limit)
                .map(timed -> row(engine, timed.seconds(), ", population " + timed.field("population")))
                .map(own -> rows.isEmpty() ? own : own.withBaseline(peer == null ? rows.getFirst() : peer));
        row.ifPresent(own -> {
            rows.add(own);
            best = leader == null || own.rate() > leader.rate() ? own : leader;
        });
        return row;
    }

    /** Runs {@code auto}, and compares it with the best named engine. */
    void auto() {
        TimedProcess timed = run("auto", List.of(), Double.POSITIVE_INFINITY).orElseThrow();
        RateRow row =
                row("auto", timed.seconds(), ", ends in " + timed.field("engine") + " on " + timed.field("device"));
        rows.add(best == null ? row : row.withBaseline(best));
    }

    private RateRow row(String runner, double seconds, String note) {
        return RateRow.of(name + ", " + runner, generations / seconds, GENERATIONS)
                .withNote(String.format(Locale.ROOT, "%.2f s", seconds) + note);
    }

    /** Returns the run with the median time, or nothing if the first run exceeds the time limit. */
    private Optional<TimedProcess> run(String engine, List<String> more, double limit) {
        String launcher = TimedProcess.launcher().toString();
        var command = new ArrayList<>(List.of(launcher, "life", "run", "--json", "-g", "" + generations));
        command.addAll(List.of("--engine", engine));
        command.addAll(arguments);
        command.addAll(more);
        var runs = new ArrayList<TimedProcess>();
        TimedProcess.run(command, limit).ifPresent(runs::add);
        while (!runs.isEmpty() && runs.size() < RUNS) {
            runs.add(TimedProcess.run(command));
        }
        for (TimedProcess timed : runs) {
            if (digest != null && !digest.equals(timed.field("digest"))) {
                throw new IllegalStateException("two runs of " + name + " gave different cells");
            }
            digest = timed.field("digest");
        }
        return TimedProcess.median(runs);
    }
}
