package dev.lockstep.cli.life;

import dev.lockstep.cli.console.Console;
import dev.lockstep.cli.console.ExitCode;
import dev.lockstep.cli.console.Json;
import dev.lockstep.cli.console.ProfileReport;
import dev.lockstep.cli.options.Count;
import dev.lockstep.cli.options.RunOptions;
import dev.lockstep.life.Analysis;
import dev.lockstep.life.Pattern;
import dev.lockstep.life.Rule;
import dev.lockstep.life.UniverseOptions;
import dev.lockstep.runtime.Profile;
import java.io.IOException;
import java.math.BigInteger;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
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

    @Option(names = "--rule", paramLabel = "RULE", description = PatternArgument.RULE_DESCRIPTION)
    private @Nullable String rule;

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
        options.bookStartup(profile);
        Pattern read = PatternArgument.read(pattern, rule, console);
        UniverseOptions how = UniverseOptions.DEFAULT
                .withDevice(options.device())
                .withThreads(options.threads())
                .withVerification(options.verify())
                .withProfile(profile);
        Analysis analysis;
        try (var progress = console.progress("analysing")) {
            // There is nothing to save, so Ctrl-C need not wait for the analysis to notice.
            var work = CompletableFuture.supplyAsync(() -> Analysis.of(read, maxGenerations, how, progress));
            while (!work.isDone() && !progress.cancelled()) {
                LockSupport.parkNanos(POLL_NANOS);
            }
            if (progress.cancelled()) {
                return ExitCode.INTERRUPTED;
            }
            analysis = work.join();
        }
        if (options.json()) {
            Json json = json(read.rule(), analysis);
            console.println(options.profile() ? json.put("profile", ProfileReport.json(profile)) : json);
        } else {
            printText(read.rule(), analysis);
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

    private void printText(Rule rule, Analysis analysis) {
        print("kind", analysis.kind() + ": " + analysis.reason());
        print("rule", rule.toString());
        analysis.lifespan().ifPresent(lifespan -> print("lifespan", ObjectTable.grouped(lifespan)));
        analysis.period().ifPresent(period -> print("period", ObjectTable.grouped(period)));
        long dx = analysis.dx().orElse(0);
        long dy = analysis.dy().orElse(0);
        if (dx != 0 || dy != 0) {
            print(
                    "moves",
                    "(" + dx + ", " + dy + ") in a period, at "
                            + speed(dx, dy, analysis.period().orElseThrow()));
        }
        analysis.population().ifPresent(population -> print("population", ObjectTable.grouped(population)));
        analysis.apgcode()
                .ifPresent(code -> print(
                        "apgcode",
                        code
                                + ObjectNames.of(rule, code)
                                        .map(name -> " (" + name + ")")
                                        .orElse("")));
        analysis.objects()
                .filter(objects -> !objects.isEmpty()
                        && !objects.equals(Map.of(analysis.apgcode().orElse(""), 1L)))
                .ifPresent(objects -> {
                    console.println("");
                    ObjectTable.lines(rule, objects, _ -> "").forEach(console::println);
                });
    }

    private void print(String name, String value) {
        console.println(String.format(Locale.ROOT, "%-11s %s", name, value));
    }

    /** A speed as Life researchers write it: c/4 diagonal, 2c/5 orthogonal, (2,1)c/6. */
    private static String speed(long dx, long dy, long period) {
        long major = Math.max(Math.abs(dx), Math.abs(dy));
        long minor = Math.min(Math.abs(dx), Math.abs(dy));
        if (minor != 0 && minor != major) {
            return "(" + major + "," + minor + ")c/" + period;
        }
        long divisor = BigInteger.valueOf(major).gcd(BigInteger.valueOf(period)).longValue();
        return (major == divisor ? "" : major / divisor) + "c" + (period == divisor ? "" : "/" + period / divisor)
                + (minor == 0 ? " orthogonal" : " diagonal");
    }
}
