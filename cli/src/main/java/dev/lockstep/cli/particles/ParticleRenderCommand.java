package dev.lockstep.cli.particles;

import dev.lockstep.cli.console.Console;
import dev.lockstep.cli.console.ExitCode;
import dev.lockstep.cli.console.Json;
import dev.lockstep.cli.options.Count;
import dev.lockstep.cli.options.RunOptions;
import dev.lockstep.cli.picture.ImageFileOptions;
import dev.lockstep.cli.picture.ImageFileOptions.Size;
import dev.lockstep.cli.picture.RenderReport;
import dev.lockstep.io.image.ImageOutput;
import dev.lockstep.particles.BlowUpException;
import dev.lockstep.particles.ParticleColouring;
import dev.lockstep.particles.ParticlePictureWriter;
import dev.lockstep.particles.ParticleRenderer;
import dev.lockstep.particles.Recorder;
import dev.lockstep.particles.SceneException;
import dev.lockstep.particles.SimulationOptions;
import dev.lockstep.particles.SimulationReport;
import dev.lockstep.runtime.Profile;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code particles render}: runs a scene, and saves a picture or an animation of it. */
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
final class ParticleRenderCommand implements Callable<Integer> {
    private static final Size DEFAULT_SIZE = new Size(1280, 720);
    private static final Size DEFAULT_GIF_SIZE = new Size(800, 450);

    private final Console console;
    private final Profile profile = new Profile();

    @Mixin
    private ImageFileOptions file = new ImageFileOptions();

    @Option(
            names = "--steps",
            required = true,
            paramLabel = "N",
            converter = Count.AsLong.class,
            description = "How many steps to take, from the loaded state.")
    private long steps;

    @Option(
            names = "--every",
            paramLabel = "N",
            converter = Count.AsLong.class,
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

    ParticleRenderCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        options.recordStartup(profile);
        ImageOutput output = file.output(Recorder.STEP, options.json());
        SimulationOptions settings =
                SceneArguments.options(options, steps, profile).withLayout(memory.layout());
        try (ParticleRenderer renderer = ParticleRenderer.of(arguments.open(settings, profile, console));
                var progress = console.progress("rendering")) {
            var report = new SimulationReport(
                    renderer.simulation(),
                    memory.layout(),
                    SceneArguments.seedOf(renderer.simulation(), options, spec));
            if (colouring != null) {
                renderer.setColouring(colouring);
            }
            if (renderer.effectiveColouring() != renderer.colouring()) {
                console.warn("these particles have no " + renderer.colouring() + ", so their "
                        + renderer.effectiveColouring() + " is shown");
            }
            BigInteger interval = every == null ? null : BigInteger.valueOf(every);
            var _ = ImageFileOptions.schedule(
                    output, BigInteger.valueOf(steps), interval, renderer.stepsPerFrame(output.fps()), console);
            Size size = file.size().orElse(output.isGif() ? DEFAULT_GIF_SIZE : DEFAULT_SIZE);
            var picture = new ParticlePictureWriter.Settings(
                    size.width(), size.height(), steps, interval, output.fps(), camera::applyTo, camera.spin());
            int frames = ParticlePictureWriter.write(renderer, Path.of(file.name()), picture, progress);
            progress.hide();
            if (progress.cancelled()) {
                console.warn("stopped at step " + renderer.simulation().steps() + ", and saved the frames up to there");
            }
            String text = report.heading() + "\n" + report.text() + (options.verify() ? "  verified\n" : "\n")
                    + renderer.describeColours();
            new RenderReport(file.name(), frames, size.width(), size.height())
                    .print(
                            Json.of(report.fields())
                                    .put("colour", renderer.effectiveColouring().toString()),
                            text,
                            options,
                            profile,
                            console);
            report.warning().ifPresent(console::warn);
            return ExitCode.DONE;
        } catch (SceneException | BlowUpException e) {
            console.warn(String.valueOf(e.getMessage()));
            return ExitCode.BAD_INPUT;
        }
    }
}
