package dev.lockstep.cli.bench;

import dev.lockstep.bench.Benchmark;
import dev.lockstep.bench.measure.BenchmarkSection;
import dev.lockstep.bench.measure.Machine;
import dev.lockstep.bench.patterns.Contender;
import dev.lockstep.bench.patterns.PatternBenchmark;
import dev.lockstep.bench.patterns.PatternSettings;
import dev.lockstep.cli.console.Console;
import dev.lockstep.cli.console.ExitCode;
import dev.lockstep.cli.console.Remedies;
import dev.lockstep.cli.console.UsageException;
import dev.lockstep.cli.options.Count;
import dev.lockstep.cli.options.RunOptions;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Remedy;
import dev.lockstep.runtime.UnavailableException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs benchmarks section by section, and prints each as it ends. */
@Command(
        name = "bench",
        description = "Measure this machine, beside ceilings measured in the same run.",
        footer = {"", "Examples:", "  lockstep bench life", "  lockstep bench transfer --sections streams --json"})
public final class BenchCommand implements Callable<Integer> {
    private final Console console;

    @Parameters(
            arity = "0..1",
            paramLabel = "BENCHMARK",
            completionCandidates = Names.class,
            description = "One of ${COMPLETION-CANDIDATES} (by default all), or a folder of Life patterns.")
    private @Nullable String target;

    @Option(names = "--sections", split = ",", paramLabel = "NAME", description = "Only these sections or patterns.")
    private List<String> chosen = new ArrayList<>();

    @Option(names = "--list", description = "List the sections, and measure nothing.")
    private boolean list;

    @Option(
            names = "--device",
            paramLabel = "DEVICE",
            description = "auto (the default), cpu to leave the GPU out, or gpu or gpu:N to insist on one.")
    private Device device = Device.AUTO;

    @Option(
            names = "--threads",
            paramLabel = "N",
            converter = RunOptions.Threads.class,
            description = "The maximum number of CPU threads. The default is one for each core.")
    private int threads = Runtime.getRuntime().availableProcessors();

    @Option(names = "--columns", split = ",", paramLabel = "NAME", description = "Some of ${COMPLETION-CANDIDATES}.")
    private List<Contender> columns = new ArrayList<>();

    @Option(names = "--generations", paramLabel = "N", converter = Count.class, description = "For every pattern.")
    private @Nullable BigInteger generations;

    @Option(names = "--time-limit", paramLabel = "SECONDS", description = "For each run of a pattern (default: 60).")
    private int limit = PatternSettings.DEFAULT.limitSeconds();

    @Option(names = "--baseline", paramLabel = "LAUNCHER", description = "Another Lockstep to time on the patterns.")
    private @Nullable Path baseline;

    @Option(names = "--json", description = "Print one JSON object a line.")
    private boolean json;

    BenchCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        var report = new BenchReport(console, json);
        var machine = new Machine(device, threads);
        var settings = new PatternSettings(columns, generations, limit, baseline);
        if (target != null && Benchmark.isFolder(target)) {
            Path folder = Path.of(target);
            PatternBenchmark patterns = choose(() -> new PatternBenchmark(folder, chosen, settings));
            if (list) {
                patterns.list(report);
            } else {
                report.machine(machine.describeCpu(), machine.describeGpu());
                patterns.run(machine, report);
            }
            return ExitCode.DONE;
        }
        if (!settings.equals(PatternSettings.DEFAULT)) {
            throw new UsageException("--columns, --generations, --time-limit and --baseline need a folder of patterns");
        }
        List<Benchmark.Selection> sections = choose(() -> Benchmark.select(Benchmark.named(target), chosen));
        if (!list) {
            report.machine(machine.describeCpu(), machine.describeGpu());
        }
        sections.forEach(each -> run(each.benchmark(), each.section(), machine, report));
        return ExitCode.DONE;
    }

    private void run(Benchmark parent, BenchmarkSection section, Machine machine, BenchReport report) {
        if (list) {
            report.listed(parent, section);
            return;
        }
        try {
            report.measured(parent, section, section.measure().apply(machine));
        } catch (UnavailableException e) {
            boolean needsGpu = device instanceof Device.Cpu && e.remedies().equals(List.of(Remedy.USE_GPU));
            report.skipped(parent, section, needsGpu ? "--device cpu was given" : Remedies.describe(e));
        }
    }

    /** Chooses what to run. If the benchmarks refuse the choice, the arguments are at fault. */
    private static <T> T choose(Supplier<T> choice) {
        try {
            return choice.get();
        } catch (IllegalArgumentException e) {
            throw new UsageException(String.valueOf(e.getMessage()));
        }
    }

    static final class Names implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Benchmark.names().iterator();
        }
    }
}
