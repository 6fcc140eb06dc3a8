package dev.lockstep.cli.life;

import dev.lockstep.cli.console.Console;
import dev.lockstep.cli.console.ExitCode;
import dev.lockstep.cli.console.Json;
import dev.lockstep.cli.options.Count;
import dev.lockstep.cli.options.RunOptions;
import dev.lockstep.cli.picture.FrameCapture;
import dev.lockstep.cli.picture.FrameSchedule;
import dev.lockstep.cli.picture.PictureOptions;
import dev.lockstep.cli.picture.PictureOutput;
import dev.lockstep.life.Box;
import dev.lockstep.life.Colouring;
import dev.lockstep.life.InteractiveUniverse;
import dev.lockstep.life.UniverseOptions;
import dev.lockstep.runtime.Profile;
import java.io.IOException;
import java.math.BigInteger;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** Steps a pattern, and saves a picture or a film of it. */
@Command(
        name = "render",
        description = "Draw a pattern or a random soup as PNG, GIF or MP4.",
        sortOptions = false,
        footer = {
            "",
            "Examples:",
            "  lockstep life render gosper-gun -g 120 -o gun.gif",
            "  lockstep life render acorn -g 5206 --window -150,-120,300x240 -o ash.png",
            "  lockstep life render --random 1920x1080 -g 600 --colour age -o soup.mp4"
        })
final class RenderCommand implements Callable<Integer> {
    private static final BigInteger FILM_GENERATIONS = BigInteger.valueOf(100);

    private final Console console;
    private final Profile profile = new Profile();

    @Mixin
    private PictureOptions picture = new PictureOptions();

    @Option(
            names = {"-g", "--generations"},
            paramLabel = "N",
            converter = Count.class,
            description = "How many generations to step. The default is 0 for one PNG, and else 100.")
    private @Nullable BigInteger generations;

    @Option(
            names = "--every",
            paramLabel = "N",
            converter = Count.class,
            description = "Generations between frames. The default is 1, or what gives 1000 frames. A PNG with "
                    + PatternOutput.GENERATION + " in its name is saved for each.")
    private @Nullable BigInteger every;

    @Option(
            names = "--window",
            paramLabel = "X,Y,WxH",
            converter = Window.class,
            description = "The cells to show, from the top-left one. The default is the grid, or all that ever lives.")
    private @Nullable Box window;

    @Option(
            names = {"--colour", "--color"},
            paramLabel = "BY",
            description =
                    "plain, age (green when newborn, red when old) or state. The default is plain, or state if the rule has more than two.")
    private @Nullable Colouring colouring;

    @Mixin
    private UniverseArguments arguments = new UniverseArguments();

    @Mixin
    private RunOptions options = new RunOptions();

    RenderCommand(Console console) {
        this.console = console;
    }

    static final class Window implements ITypeConverter<Box> {
        /** What the farthest view can show. */
        private static final int MAX_BITS = 1024;

        @Override
        public Box convert(String text) {
            String[] parts = text.split("[,xX×]", -1);
            if (parts.length == 4) {
                BigInteger width = Count.parse(parts[2]);
                BigInteger height = Count.parse(parts[3]);
                if (width.min(height).signum() > 0 && width.max(height).bitLength() <= MAX_BITS) {
                    return new Box(signed(parts[0]), signed(parts[1]), width, height);
                }
            }
            throw new TypeConversionException("'" + text
                    + "' is not a corner and a size such as -50,-40,100x80, with sides from 1 and below 2^" + MAX_BITS);
        }

        private static BigInteger signed(String text) {
            return text.strip().startsWith("-")
                    ? Count.parse(text.strip().substring(1)).negate()
                    : Count.parse(text);
        }
    }

    @Override
    public Integer call() throws IOException {
        options.bookStartup(profile);
        PictureOutput destination = picture.destination(PatternOutput.GENERATION, options.json());
        BigInteger length =
                generations != null ? generations : destination.isStill() ? BigInteger.ZERO : FILM_GENERATIONS;
        FrameSchedule schedule = FrameSchedule.of(destination, length, every, 1, console);
        UniverseOptions planned = UniverseOptions.DEFAULT.withPlannedGenerations(
                length.min(BigInteger.valueOf(Long.MAX_VALUE)).longValue());
        try (InteractiveUniverse stage = arguments.openStage(planned, options, profile, console);
                var progress = console.progress("rendering")) {
            stage.setColouring(
                    colouring != null ? colouring : stage.rule().states() > 2 ? Colouring.STATE : Colouring.PLAIN);
            var sitter = new UniverseFrames(stage, schedule, Optional.ofNullable(window), picture.size());
            var shoot = new FrameCapture(destination, schedule, sitter, progress);
            shoot.run();
            shoot.report(
                    json(stage, sitter.framing()),
                    text(stage, sitter.framing()),
                    "generation",
                    options,
                    profile,
                    console);
        }
        return ExitCode.DONE;
    }

    private Json json(InteractiveUniverse stage, Framing framing) {
        Json json = RunReport.cells(stage.rule(), stage.generation(), stage.population(), stage.box(), stage.digest())
                .put("engine", stage.engine().toString())
                .put("device", stage.device().toString())
                .put("seconds", stage.steppingTime().toNanos() / 1e9)
                .put("reason", stage.reason());
        if (arguments.isRandom()) {
            json.put("seed", options.reportedSeed());
        }
        return json.put("window", RunReport.json(framing.view().cells()))
                .put("level", framing.view().level())
                .put("scale", framing.scale())
                .put("colour", stage.colouring().toString());
    }

    private String text(InteractiveUniverse stage, Framing framing) {
        Box shown = framing.view().cells();
        int level = framing.view().level();
        return String.format(
                Locale.ROOT,
                "rule %s%s\ngeneration %,d: population %,d, by the %s engine on %s (%s)\nwindow %d,%d,%dx%d%s. %s",
                stage.rule(),
                arguments.isRandom() ? ", seed " + options.reportedSeed() : "",
                stage.generation(),
                stage.population(),
                stage.engine(),
                stage.device(),
                stage.reason(),
                shown.x(),
                shown.y(),
                shown.width(),
                shown.height(),
                level == 0 ? "" : ", in squares of 2^" + level + " cells a side",
                stage.describeColours());
    }
}
