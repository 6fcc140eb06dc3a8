package dev.lockstep.cli.life;

import dev.lockstep.cli.console.Console;
import dev.lockstep.cli.console.UsageException;
import dev.lockstep.cli.options.Count;
import dev.lockstep.cli.options.RunOptions;
import dev.lockstep.cli.options.Size;
import dev.lockstep.life.Engine;
import dev.lockstep.life.InteractiveUniverse;
import dev.lockstep.life.Pattern;
import dev.lockstep.life.PatternEntry;
import dev.lockstep.life.Rule;
import dev.lockstep.life.Soup;
import dev.lockstep.life.Universe;
import dev.lockstep.life.UniverseOptions;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Profile;
import dev.lockstep.runtime.Profile.Phase;
import dev.lockstep.viewer.InitialContent;
import dev.lockstep.viewer.ViewerResources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.TypeConversionException;

/** The arguments that choose a pattern or a soup, and the engine and memory to run it with. */
public final class UniverseArguments {
    private static final String FULL_HD = "1920x1080";

    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "PATTERN",
            description = PatternArgument.DESCRIPTION,
            completionCandidates = PatternArgument.Names.class)
    private @Nullable String pattern;

    @Mixin
    private RuleOptions rule = new RuleOptions();

    @Option(
            names = "--random",
            paramLabel = "WxH",
            description = "Start from a random soup, on a torus of that size unless the rule names a grid.")
    private @Nullable String random;

    @Option(
            names = "--density",
            paramLabel = "D",
            description = "The share of a soup's cells that are alive. The default is " + Soup.DEFAULT_DENSITY + ".")
    private @Nullable String density;

    @Option(
            names = "--engine",
            paramLabel = "ENGINE",
            description = "auto (the default), dense, sparse, hashlife or reference.")
    private Engine engine = Engine.AUTO;

    @Option(
            names = "--memory",
            paramLabel = "SIZE",
            converter = Size.class,
            description = "The maximum host memory for the engine, such as 4G.")
    private long memory = Long.MAX_VALUE;

    @Option(
            names = "--gpu-memory",
            paramLabel = "SIZE",
            converter = Size.class,
            description = "The maximum GPU memory. A larger board streams through in bands. HashLife collects garbage.")
    private long gpuMemory = Long.MAX_VALUE;

    @Nullable
    Path file() {
        return pattern == null || pattern.equals("-") ? null : Path.of(pattern);
    }

    /** Returns the folder that stands in place of a pattern, if there is one. */
    public @Nullable Path folder() {
        return pattern != null && PatternEntry.isFolder(pattern) ? Path.of(pattern) : null;
    }

    boolean isRandom() {
        return random != null;
    }

    /** Opens the universe, with the command line's options added to {@code planned}. */
    Universe open(UniverseOptions planned, RunOptions run, Profile profile, Console console) {
        return open(planned, run, profile, console, Universe::of, Universe::of);
    }

    /** Opens the universe as {@link #open} does, for drawing. */
    InteractiveUniverse openInteractive(UniverseOptions planned, RunOptions run, Profile profile, Console console) {
        return open(planned, run, profile, console, InteractiveUniverse::of, InteractiveUniverse::of);
    }

    private interface SoupOpener<T> {
        T open(Soup soup, Rule rule, UniverseOptions options);
    }

    private <T> T open(
            UniverseOptions planned,
            RunOptions run,
            Profile profile,
            Console console,
            SoupOpener<T> ofSoup,
            BiFunction<Pattern, UniverseOptions, T> ofPattern) {
        UniverseOptions options = planned.withEngine(engine)
                .withDevice(run.device())
                .withThreads(run.threads())
                .withMemory(memory)
                .withGpuMemory(gpuMemory)
                .withVerification(run.verify())
                .withProfile(profile);
        if (random != null && pattern == null) {
            return ofSoup.open(soup(random, run.seed()), rule.orElse(Rule.LIFE, console), options);
        }
        String source = source();
        return ofPattern.apply(profile.get(Phase.READ, () -> read(source, console)), options);
    }

    private String source() {
        String source = pattern;
        if (random != null || source == null) {
            throw new UsageException("give either a PATTERN, such as acorn or a file, or --random WxH");
        }
        if (density != null) {
            throw new UsageException("--density goes with --random");
        }
        return source;
    }

    /** Returns what the viewer opens. With neither a pattern nor a size, that is a soup that fills the rule's grid. */
    public InitialContent initialContent(long seed, boolean empty, Console console) {
        if (empty && (random != null || density != null || (pattern != null && folder() == null))) {
            throw new UsageException(
                    "an empty plane, or a folder of patterns, goes with no PATTERN, --random or --density");
        }
        if (empty) {
            return new InitialContent.OfPattern(
                    Pattern.empty(rule.orElse(Rule.LIFE, console)), InitialContent.UNTITLED, engine);
        }
        if (pattern != null) {
            String source = source();
            String label = source.substring(source.lastIndexOf('/') + 1);
            return new InitialContent.OfPattern(read(source, console), source.equals("-") ? "stdin" : label, engine);
        }
        Rule chosen = rule.orElse(Rule.LIFE, console);
        String size =
                chosen.grid().map(grid -> grid.width() + "x" + grid.height()).orElse(FULL_HD);
        return new InitialContent.OfSoup(soup(random == null ? size : random, seed), chosen, engine);
    }

    public ViewerResources viewerResources(Device device, int threads, Console console) {
        return new ViewerResources(device, threads, memory, gpuMemory, rule.search(console), null);
    }

    private Pattern read(String source, Console console) {
        try {
            return PatternArgument.read(source, rule, console);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Soup soup(String size, long seed) {
        String[] sides = size.split("[xX×]", -1);
        if (sides.length != 2) {
            throw new UsageException("--random takes a size such as 4096x4096, not '" + size + "'");
        }
        try {
            return new Soup(side(sides[0]), side(sides[1]), density(), seed);
        } catch (IllegalArgumentException | TypeConversionException e) {
            throw new UsageException("--random " + size + ": " + e.getMessage());
        }
    }

    private static int side(String text) {
        return (int) Count.parse(text.strip(), 0, Integer.MAX_VALUE);
    }

    private double density() {
        if (density == null) {
            return Soup.DEFAULT_DENSITY;
        }
        if (!density.matches("([0-9]+\\.?[0-9]*|\\.[0-9]+)([eE]-?[0-9]+)?%?")) {
            throw new UsageException("--density takes a share such as 0.5 or 50%, not '" + density + "'");
        }
        return Double.parseDouble(density.replace("%", "")) / (density.endsWith("%") ? 100 : 1);
    }
}
