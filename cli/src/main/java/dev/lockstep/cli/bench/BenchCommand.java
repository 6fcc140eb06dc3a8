package dev.lockstep.cli.bench;

import dev.lockstep.bench.Benchmark;
import dev.lockstep.bench.measure.BenchmarkSection;
import dev.lockstep.bench.measure.Machine;
import dev.lockstep.cli.console.Console;
import dev.lockstep.cli.console.ExitCode;
import dev.lockstep.cli.console.Remedies;
import dev.lockstep.cli.console.UsageException;
import dev.lockstep.cli.options.RunOptions;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Remedy;
import dev.lockstep.runtime.UnavailableException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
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
            description = "One of ${COMPLETION-CANDIDATES}. The default is all of them.")
    private @Nullable Benchmark benchmark;

    @Option(names = "--sections", split = ",", paramLabel = "NAME", description = "Run only these sections.")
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

    @Option(names = "--json", description = "Print one JSON object a line.")
    private boolean json;

    BenchCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        List<Benchmark.Selection> sections = selected();
        var report = new BenchReport(console, json);
        var machine = new Machine(device, threads);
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

    private List<Benchmark.Selection> selected() {
        try {
            return Benchmark.select(benchmark == null ? List.of(Benchmark.values()) : List.of(benchmark), chosen);
        } catch (IllegalArgumentException e) {
            throw new UsageException(String.valueOf(e.getMessage()));
        }
    }
}
