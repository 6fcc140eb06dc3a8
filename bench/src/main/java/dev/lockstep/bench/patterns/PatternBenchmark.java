package dev.lockstep.bench.patterns;

import dev.lockstep.bench.measure.Machine;
import dev.lockstep.bench.measure.TimedProcess;
import dev.lockstep.life.Pattern;
import dev.lockstep.runtime.MismatchException;
import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.runtime.host.Programs;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Times each pattern of a folder with each {@link Contender}, and checks that they all get the same cells. */
public final class PatternBenchmark {
    private static final String TITLE = "HashLife on large patterns, in seconds of stepping";

    /** Receives the output as it is produced. */
    public interface Report {
        /** Receives one result, both as the fields of a JSON object and as text. A heading has no fields. */
        void print(Map<String, Object> fields, String text);
    }

    private final List<PatternJob> jobs;
    private final PatternSettings settings;

    /**
     * Finds the patterns, and measures nothing.
     *
     * @param names the patterns to run, by their file names without extensions, or none for all
     * @throws IllegalArgumentException if there are no patterns, a name is unknown, or a setting cannot be used
     */
    public PatternBenchmark(Path folder, List<String> names, PatternSettings settings) {
        Path baseline = settings.baseline();
        if (baseline != null && !(Files.isRegularFile(baseline) && Files.isExecutable(baseline))) {
            throw new IllegalArgumentException("the baseline must be a Lockstep launcher, and " + baseline + " is not");
        }
        if (settings.limitSeconds() < 1) {
            throw new IllegalArgumentException("the time limit must be at least 1 second");
        }
        this.jobs = PatternJob.in(folder, names, settings.generations());
        this.settings = settings;
    }

    /** Reports the name and the file of each row. */
    public void list(Report report) {
        for (PatternJob job : jobs) {
            report.print(fields("section", job.name(), Map.of("title", "" + job.file())), job.name());
        }
    }

    /**
     * Measures and reports each row.
     *
     * @throws MismatchException after the last row, if the runs of any pattern disagreed
     */
    public void run(Machine machine, Report report) {
        Path bgolly = Programs.find("bgolly").orElse(null);
        run(new ContenderRunner(machine, settings, TimedProcess.launcher(), bgolly), report);
    }

    void run(ContenderRunner runner, Report report) {
        report.print(Map.of(), "\n" + TITLE + " [patterns]");
        List<Contender> contenders = available(runner, report);
        var table = new PatternTable(jobs, contenders);
        report.print(Map.of(), table.heading());
        var differing = new ArrayList<String>();
        for (PatternJob job : jobs) {
            try {
                PatternRow row = measure(job, contenders, runner);
                report.print(fields("section", job.name(), table.fields(row)), table.text(row));
                if (!row.agrees()) {
                    differing.add(job.name());
                }
            } catch (IOException | UnavailableException e) {
                if (Thread.currentThread().isInterrupted()) {
                    return;
                }
                leaveOut(report, "section", job.name(), String.valueOf(e.getMessage()));
            }
        }
        if (!differing.isEmpty()) {
            throw new MismatchException("the runs gave different cells for " + String.join(", ", differing));
        }
    }

    private List<Contender> available(ContenderRunner runner, Report report) {
        var contenders = new ArrayList<Contender>();
        for (Contender contender :
                Stream.of(Contender.values()).filter(this::isWanted).toList()) {
            runner.obstacle(contender)
                    .ifPresentOrElse(
                            reason -> leaveOut(report, "column", contender.toString(), reason),
                            () -> contenders.add(contender));
        }
        return contenders;
    }

    /** Naming a baseline asks for its column. */
    private boolean isWanted(Contender contender) {
        if (contender == Contender.BASELINE) {
            return settings.baseline() != null || settings.contenders().contains(contender);
        }
        return settings.contenders().isEmpty()
                ? contender != Contender.SPARSE
                : settings.contenders().contains(contender);
    }

    private static PatternRow measure(PatternJob job, List<Contender> contenders, ContenderRunner runner)
            throws IOException {
        if (job.wholePeriod() && !contenders.contains(Contender.GPU)) {
            throw new UnavailableException("a whole period is run only on the GPU");
        }
        Pattern start = Pattern.read(job.file());
        if (start.rule().grid().isPresent()) {
            throw new UnavailableException("HashLife cannot run the bounded grid of " + start.rule());
        }
        BigInteger generations = job.generations() == null
                ? TrialLength.of(start, runner.machine().threads())
                : job.generations();
        var runs = new EnumMap<Contender, RunOutcome>(Contender.class);
        for (Contender contender : job.wholePeriod() ? List.of(Contender.GPU) : contenders) {
            runs.put(contender, runner.run(contender, job.file(), start, generations));
        }
        var notes = new ArrayList<String>();
        if (job.wholePeriod()) {
            describeMove(start, runs).ifPresent(notes::add);
        }
        return new PatternRow(job.name(), generations, runs, notes);
    }

    private static Optional<String> describeMove(Pattern start, Map<Contender, RunOutcome> runs) {
        return runs.get(Contender.GPU) instanceof RunOutcome.Finished run
                ? Optional.ofNullable(run.details())
                        .flatMap(details -> Displacement.between(start, details))
                        .map(move -> "the result is the starting pattern, moved by " + move)
                        .or(() -> Optional.of("the result is not the starting pattern"))
                : Optional.empty();
    }

    private static void leaveOut(Report report, String kind, String name, String reason) {
        report.print(fields(kind, name, Map.of("skipped", reason)), "  " + name + " is left out: " + reason);
    }

    private static Map<String, Object> fields(String kind, String name, Map<String, Object> rest) {
        var fields = new LinkedHashMap<String, Object>(Map.of("benchmark", "patterns"));
        fields.put(kind, name);
        fields.putAll(rest);
        return fields;
    }
}
