package dev.lockstep.cli.life;

import dev.lockstep.cli.console.Console;
import dev.lockstep.cli.console.ExitCode;
import dev.lockstep.cli.console.Json;
import dev.lockstep.cli.console.ProfileReport;
import dev.lockstep.cli.options.Count;
import dev.lockstep.cli.options.RunOptions;
import dev.lockstep.life.Analysis;
import dev.lockstep.life.AnalysisText;
import dev.lockstep.life.Pattern;
import dev.lockstep.life.Rule;
import dev.lockstep.life.UniverseOptions;
import dev.lockstep.runtime.Profile;
import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Says what a pattern is, or what becomes of it. */
@Command(
        name = "analyze",
        description = "Say what a pattern is, or what becomes of it.",
        sortOptions = false,
        footer = {"", "Examples:", "  lockstep life analyze acorn", "  lockstep life analyze ship.rle --json"})
final class AnalyzeCommand implements Callable<Integer> {
    private static final long POLL_NANOS = 2_000_000;

    private final Console console;

    @Parameters(
            index = "0",
            paramLabel = "PATTERN",
            description = PatternArgument.DESCRIPTION,
            completionCandidates = PatternArgument.Names.class)
    private String pattern = "";

    @Mixin
    private RuleOptions rule = new RuleOptions();

    @Option(
            names = "--max-generations",
            paramLabel = "N",
            converter = Generations.class,
            description =
                    "What is not known after so many is unknown. The default is " + Analysis.DEFAULT_GENERATIONS + ".")
    private long maxGenerations = Analysis.DEFAULT_GENERATIONS;

    @Mixin
    private RunOptions options = new RunOptions();

    static final class Generations implements ITypeConverter<Long> {
        @Override
        public Long convert(String text) {
            return Count.parse(text, 0, 1L << 62);
        }
    }

    AnalyzeCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        var profile = new Profile();
        options.recordStartup(profile);
        Pattern loaded = PatternArgument.read(pattern, rule, console);
        UniverseOptions engineOptions = UniverseOptions.DEFAULT
                .withDevice(options.device())
                .withThreads(options.threads())
                .withVerification(options.verify())
                .withProfile(profile);
        Analysis analysis;
        try (var progress = console.progress("analysing")) {
            // There is nothing to save, so Ctrl-C need not wait for the analysis to notice.
            var work =
                    CompletableFuture.supplyAsync(() -> Analysis.of(loaded, maxGenerations, engineOptions, progress));
            while (!work.isDone() && !progress.cancelled()) {
                LockSupport.parkNanos(POLL_NANOS);
            }
            if (progress.cancelled()) {
                return ExitCode.INTERRUPTED;
            }
            analysis = work.join();
        }
        if (options.json()) {
            Json json = json(loaded.rule(), analysis);
            console.println(options.profile() ? json.put("profile", ProfileReport.json(profile)) : json);
        } else {
            AnalysisText.lines(loaded.rule(), analysis).forEach(console::println);
            if (options.profile()) {
                ProfileReport.print(profile, console);
            }
        }
        return ExitCode.DONE;
    }

    private static Json json(Rule rule, Analysis analysis) {
        var json = new Json().put("kind", analysis.kind().toString());
        analysis.period().ifPresent(period -> json.put("period", period));
        analysis.dx().ifPresent(dx -> json.put("dx", dx));
        analysis.dy().ifPresent(dy -> json.put("dy", dy));
        analysis.apgcode().ifPresent(apgcode -> json.put("apgcode", apgcode));
        analysis.lifespan().ifPresent(lifespan -> json.put("lifespan", lifespan));
        analysis.population().ifPresent(population -> json.put("population", population));
        analysis.objects().ifPresent(objects -> json.put("objects", Json.of(objects)));
        return json.put("rule", rule.toString()).put("reason", analysis.reason());
    }
}
