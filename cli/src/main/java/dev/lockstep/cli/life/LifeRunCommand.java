package dev.lockstep.cli.life;

import dev.lockstep.cli.console.Console;
import dev.lockstep.cli.console.ExitCode;
import dev.lockstep.cli.console.Json;
import dev.lockstep.cli.console.ProfileReport;
import dev.lockstep.cli.console.Progress;
import dev.lockstep.cli.console.UsageException;
import dev.lockstep.cli.options.Count;
import dev.lockstep.cli.options.OutputName;
import dev.lockstep.cli.options.RunOptions;
import dev.lockstep.life.SnapshotWriter;
import dev.lockstep.life.Universe;
import dev.lockstep.life.UniverseOptions;
import dev.lockstep.runtime.Profile;
import dev.lockstep.runtime.UnavailableException;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The {@code life run} command, which steps a pattern or a soup, reports on it, and saves it. */
@Command(
        name = "run",
        description = "Step a pattern or a random soup.",
        sortOptions = false,
        footer = {
            "",
            "Examples:",
            "  lockstep life run acorn -g 5206",
            "  lockstep life run gosper-gun -g 2^100 -o gun.mc",
            "  lockstep life run soup.rle --rule B3/S23:T4096,4096 -g 10000 -o out.rle",
            "  lockstep life run --random 60000x60000 -g 10000 --every 1000 --json"
        })
final class LifeRunCommand implements Callable<Integer> {
    private final Console console;
    private final Profile profile = new Profile();

    @Option(
            names = {"-g", "--generations"},
            required = true,
            paramLabel = "N",
            converter = Count.class,
            description = "How many generations to step, from the loaded state.")
    private BigInteger generations = BigInteger.ZERO;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Save the result as .rle, .mc, .cells or .lif, perhaps with .gz; or - for RLE on stdout. "
                    + PatternOutput.GENERATION + " in the name stands for the generation.")
    private @Nullable String outputName;

    @Option(
            names = "--every",
            paramLabel = "N",
            converter = Count.class,
            description = "Also report, and save, at each generation that is a multiple of N.")
    private @Nullable BigInteger every;

    @Mixin
    private UniverseArguments arguments = new UniverseArguments();

    @Mixin
    private RunOptions options = new RunOptions();

    private boolean patternOnStdout;

    LifeRunCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        options.recordStartup(profile);
        if (every != null && every.signum() == 0) {
            throw new UsageException("--every must be at least 1");
        }
        SnapshotWriter snapshots = outputName == null ? null : PatternOutput.open(outputName, options.json(), console);
        patternOnStdout = outputName != null && OutputName.isStdout(Path.of(outputName));
        UniverseOptions planned = UniverseOptions.DEFAULT
                .withPlannedGenerations(
                        generations.min(BigInteger.valueOf(Long.MAX_VALUE)).longValue())
                .withPlannedSnapshot(snapshots != null);
        try (snapshots;
                Universe universe = arguments.open(planned, options, profile, console);
                var progress = console.progress("stepping")) {
            if (snapshots != null) {
                snapshots.checkCanHold(universe.rule());
            }
            run(universe, snapshots, progress);
        }
        return ExitCode.DONE;
    }

    private void run(Universe universe, @Nullable SnapshotWriter snapshots, Progress progress) throws IOException {
        var report = new LifeRunReport(
                universe, arguments.isRandom() ? Optional.of(options.reportedSeed()) : Optional.empty());
        printText(report.heading());
        BigInteger first = universe.generation();
        UnavailableException stoppedBy = null;
        try {
            BigInteger last = first.add(generations);
            while (true) {
                BigInteger now = universe.generation();
                BigInteger stop = every == null
                        ? last
                        : last.min(now.subtract(now.mod(every)).add(every));
                BigInteger count = stop.subtract(now);
                universe.advance(count, progress.forPart(generations.subtract(last.subtract(now)), count, generations));
                if (progress.cancelled() || stop.equals(last)) {
                    break;
                }
                if (snapshots != null) {
                    snapshots.saveUnlessBusy(universe);
                }
                printState(report.state(), false);
            }
        } catch (UnavailableException e) {
            if (universe.generation().equals(first)) {
                throw e;
            }
            // The run cannot go on, usually for lack of memory, but what it has computed is still worth saving.
            stoppedBy = e;
        }
        if (progress.cancelled()) {
            console.warn("stopped at generation " + universe.generation()
                    + (snapshots == null ? "" : ", which is being saved"));
        }
        finish(universe, snapshots, report);
        if (stoppedBy != null) {
            throw stoppedBy;
        }
    }

    /**
     * Saves and reports the last generation. Saving comes first, so that the report's last line tells a script that the
     * file is there. The report is printed even if saving fails, and the file is saved even if measuring fails.
     */
    private void finish(Universe universe, @Nullable SnapshotWriter snapshots, LifeRunReport report)
            throws IOException {
        LifeRunReport.State state;
        try {
            state = report.state();
        } catch (RuntimeException | Error e) {
            saveLast(universe, snapshots);
            throw e;
        }
        String closing = report.closing();
        try {
            saveLast(universe, snapshots);
        } finally {
            printState(state, true);
            printText(closing);
        }
        if (options.profile() && !options.json()) {
            ProfileReport.print(profile, console);
        }
    }

    private static void saveLast(Universe universe, @Nullable SnapshotWriter snapshots) throws IOException {
        if (snapshots != null) {
            snapshots.saveAndClose(universe);
        }
    }

    private void printState(LifeRunReport.State state, boolean last) {
        if (options.json()) {
            Json json = state.json();
            console.printResult(
                    (last && options.profile() ? json.put("profile", ProfileReport.json(profile)) : json).toString(),
                    outputName != null);
        } else {
            printText(state.text());
        }
    }

    private void printText(String line) {
        if (patternOnStdout) {
            console.printErr(line);
        } else if (!options.json()) {
            console.printResult(line, outputName != null);
        }
    }
}
