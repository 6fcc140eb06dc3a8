package dev.lockstep.cli.particles;

import dev.lockstep.cli.console.Console;
import dev.lockstep.cli.console.ExitCode;
import dev.lockstep.cli.options.RunOptions;
import dev.lockstep.cli.picture.Dimensions;
import dev.lockstep.cli.picture.FrameCapture;
import dev.lockstep.cli.picture.FrameSchedule;
import dev.lockstep.cli.picture.PictureOptions;
import dev.lockstep.cli.picture.PictureOutput;
import dev.lockstep.io.image.Picture;
import dev.lockstep.particles.BlowUpException;
import dev.lockstep.particles.Camera;
import dev.lockstep.particles.ParticleColouring;
import dev.lockstep.particles.ParticleRenderer;
import dev.lockstep.particles.Recorder;
import dev.lockstep.particles.SceneException;
import dev.lockstep.particles.SimulationOptions;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.Profile;
import java.io.IOException;
import java.math.BigInteger;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Steps a scene, and saves a picture or a film of it. */
@Command(
        name = "render",
        description = "Draw a scene as PNG, GIF or MP4.",
        sortOptions = false,
        footer = {
            "",
            "Examples:",
            "  lockstep particles render fountain --steps 800 -o fountain.png",
            "  lockstep particles render fireworks --steps 600 -o fireworks.gif",
            "  lockstep particles render orbits --count 1e7 --steps 4000 --spin 90 -o o.mp4"
        })
final class RenderCommand implements Callable<Integer> {
    private static final Dimensions USUAL_SIZE = new Dimensions(1280, 720);
    private static final Dimensions GIF_SIZE = new Dimensions(800, 450);

    private final Console console;
    private final Profile profile = new Profile();

    @Mixin
    private PictureOptions picture = new PictureOptions();

    @Option(
            names = "--steps",
            required = true,
            paramLabel = "N",
            converter = SceneArguments.Amount.class,
            description = "How many steps to take, from the loaded state.")
    private long steps;

    @Option(
            names = "--every",
            paramLabel = "N",
            converter = SceneArguments.Amount.class,
            description = "Steps between frames. The default is real time, or what gives 1000 frames. A PNG with "
                    + Recorder.STEP + " in its name is saved for each.")
    private @Nullable Long every;

    @Option(
            names = {"--colour", "--color"},
            paramLabel = "BY",
            description = "temperature, age or speed. The default is the first of these that the scene has.")
    private @Nullable ParticleColouring colouring;

    @Mixin
    private CameraOptions camera = new CameraOptions();

    @Mixin
    private SceneArguments arguments = new SceneArguments();

    @Mixin
    private LayoutOption memory = new LayoutOption();

    @Mixin
    private RunOptions options = new RunOptions();

    @Spec
    private @Nullable CommandSpec spec;

    RenderCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        options.bookStartup(profile);
        PictureOutput destination = picture.destination(Recorder.STEP, options.json());
        SimulationOptions how = SceneArguments.options(options, steps, profile).withLayout(memory.layout());
        try (ParticleRenderer stage = ParticleRenderer.of(arguments.open(how, profile, console));
                var progress = console.progress("rendering")) {
            var report = new RunReport(
                    stage.simulation(), memory.layout(), SceneArguments.seedOf(stage.simulation(), options, spec));
            if (colouring != null) {
                stage.setColouring(colouring);
            }
            if (stage.shown() != stage.colouring()) {
                console.warn(
                        "these particles have no " + stage.colouring() + ", so their " + stage.shown() + " is shown");
            }
            FrameSchedule schedule = FrameSchedule.of(
                    destination,
                    BigInteger.valueOf(steps),
                    every == null ? null : BigInteger.valueOf(every),
                    stage.stepsPerFrame(destination.fps()),
                    console);
            Dimensions size =
                    picture.size().orElse(destination.kind() == PictureOutput.Kind.GIF ? GIF_SIZE : USUAL_SIZE);
            var shoot = new FrameCapture(destination, schedule, new Sitter(stage, size), progress);
            shoot.run();
            String text = report.heading() + "\n" + report.text() + (options.verify() ? "  verified\n" : "\n")
                    + stage.describeColours();
            shoot.report(
                    report.json().put("colour", stage.shown().toString()), text, "step", options, profile, console);
            report.warnOfDrops(console);
            return ExitCode.DONE;
        } catch (SceneException | BlowUpException e) {
            console.warn(String.valueOf(e.getMessage()));
            return ExitCode.BAD_INPUT;
        }
    }

    private final class Sitter implements FrameCapture.Subject {
        private final ParticleRenderer stage;
        private final Dimensions size;
        private final Camera first;
        private final long start;
        private final byte[] frame;

        Sitter(ParticleRenderer stage, Dimensions size) {
            this.stage = stage;
            this.size = size;
            first = camera.applyTo(stage.fit(size.width(), size.height()));
            start = stage.simulation().steps();
            frame = new byte[size.width() * size.height()];
        }

        private long done() {
            return stage.simulation().steps() - start;
        }

        @Override
        public void advanceTo(BigInteger time, Monitor monitor) {
            stage.advance(time.longValueExact() - done(), monitor);
        }

        @Override
        public byte[] draw() {
            stage.draw(
                    first.orbited(camera.spin() * ((double) done() / Math.max(1, steps)), 0),
                    size.width(),
                    size.height(),
                    frame);
            return frame;
        }

        @Override
        public Picture picture() {
            return new Picture(size.width(), size.height(), stage.palette());
        }

        @Override
        public BigInteger now() {
            return BigInteger.valueOf(stage.simulation().steps());
        }
    }
}
