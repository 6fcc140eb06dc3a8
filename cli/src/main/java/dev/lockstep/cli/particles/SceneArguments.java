package dev.lockstep.cli.particles;

import dev.lockstep.cli.console.Console;
import dev.lockstep.cli.console.UsageException;
import dev.lockstep.cli.options.Count;
import dev.lockstep.cli.options.EncodingOption;
import dev.lockstep.cli.options.RunOptions;
import dev.lockstep.particles.Scene;
import dev.lockstep.particles.Simulation;
import dev.lockstep.particles.SimulationOptions;
import dev.lockstep.particles.SimulationSource;
import dev.lockstep.particles.SimulationSource.Kind;
import dev.lockstep.particles.Snapshot;
import dev.lockstep.particles.Vec3;
import dev.lockstep.runtime.Profile;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.TypeConversionException;

/** The arguments that say what is simulated. Add them with {@code @Mixin}. */
public final class SceneArguments {
    static final String BUILT_INS = "fountain, fireworks, orbits or ball-pit";

    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "SCENE",
            description = "A TOML file, a .ckpt file to resume, or " + BUILT_INS + ".")
    private @Nullable String name;

    @Option(
            names = "--initial",
            paramLabel = "CSV",
            description = "Particles to start with, or - for stdin. With no scene, gravity is the only force.")
    private @Nullable String initial;

    @Option(
            names = "--count",
            paramLabel = "N",
            converter = Count.AsLong.class,
            description =
                    "Scale the emitters so that about N particles live. Alone, it makes a cloud of N under gravity.")
    private @Nullable Long count;

    @Option(
            names = "--dt",
            paramLabel = "S",
            description = "The time step in seconds. The default is the scene's, or 0.01.")
    private @Nullable Double dt;

    @Option(
            names = "--gravity",
            paramLabel = "X,Y,Z",
            converter = Vec3Converter.class,
            description = "Replace the scene's gravity. With no scene the default is 0,-9.81,0.")
    private @Nullable Vec3 gravity;

    @Mixin
    private EncodingOption encoding = new EncodingOption();

    static final class Vec3Converter implements ITypeConverter<Vec3> {
        @Override
        public Vec3 convert(String text) {
            try {
                return Vec3.parse(text);
            } catch (IllegalArgumentException e) {
                throw new TypeConversionException(e.getMessage());
            }
        }
    }

    /** Reads the scene file of this name if there is one, and otherwise returns the built-in scene. */
    static Scene named(String name, EncodingOption encoding) throws IOException {
        if (Kind.of(name) != Kind.BUILT_IN && !Files.exists(Path.of(name))) {
            throw new UsageException(name + " is neither a file nor a built-in scene: " + BUILT_INS);
        }
        if (Kind.of(name) == Kind.PARTICLE_FILE) {
            throw new UsageException(name + " is not a scene: give particles with --initial " + name);
        }
        return encoding.read(charset -> Scene.named(name, charset));
    }

    /** Converts the common run options for a run of the given length. */
    static SimulationOptions options(RunOptions options, long steps, Profile profile) {
        return SimulationOptions.DEFAULT
                .withSeed(options.seed())
                .withDevice(options.device())
                .withThreads(options.threads())
                .withPlannedSteps(steps)
                .withVerification(options.verify())
                .withProfile(profile);
    }

    /** Returns the seed to report. A checkpoint has its own seed, so a different {@code --seed} is refused. */
    static BigInteger seedOf(Simulation simulation, RunOptions options, @Nullable CommandSpec spec) {
        if (simulation.seed() == options.seed()) {
            return options.reportedSeed();
        }
        if (spec != null && spec.commandLine().getParseResult().hasMatchedOption("--seed")) {
            throw new UsageException("the checkpoint has the seed " + simulation.seed() + ": leave out --seed");
        }
        return BigInteger.valueOf(simulation.seed());
    }

    /** Returns whether the arguments describe particles, for a command that also accepts a Life pattern. */
    public boolean describesScene() {
        return name == null ? initial != null || count != null : Kind.of(name) != Kind.UNKNOWN;
    }

    /** Returns a short name for the scene. */
    public String label() {
        String source = name != null ? name : initial != null ? initial : "cloud";
        return source.substring(source.lastIndexOf('/') + 1);
    }

    Simulation open(SimulationOptions options, Profile profile, Console console) throws IOException {
        long start = System.nanoTime();
        try (SimulationSource source = source(console)) {
            profile.add(Profile.Phase.READ, Duration.ofNanos(System.nanoTime() - start));
            return source.open(options);
        }
    }

    /** Returns a function that opens the simulation. It holds the initial particles until the process ends. */
    public Function<SimulationOptions, Simulation> opener(Console console) throws IOException {
        return source(console).asFunction();
    }

    private SimulationSource source(Console console) throws IOException {
        if (name == null || Kind.of(name) != Kind.CHECKPOINT) {
            return initial == null
                    ? SimulationSource.of(scene())
                    : SimulationSource.of(scene(), particles(initial, console));
        }
        if (initial != null || count != null || dt != null || gravity != null) {
            throw new UsageException(
                    "a checkpoint holds its own scene and particles: leave out --initial, --count, --dt and --gravity");
        }
        return SimulationSource.checkpoint(Path.of(name));
    }

    private Snapshot particles(String source, Console console) throws IOException {
        Snapshot particles = encoding.read(charset -> source.equals("-")
                ? Snapshot.readCsv(console.in(), "stdin", charset)
                : Snapshot.readCsv(Path.of(source), charset));
        for (String column : particles.columnsLeftOut()) {
            console.warn(column + " has no title, and is left out");
        }
        return particles;
    }

    private Scene scene() throws IOException {
        if (name == null && initial == null && count == null) {
            throw new UsageException("give a scene (a TOML file, or " + BUILT_INS + "), --initial or --count");
        }
        if (name == null && initial != null && count != null) {
            throw new UsageException("--count scales a scene's emitters, and --initial alone has none: leave it out");
        }
        Scene scene = name != null ? named(name, encoding) : count != null ? Scene.cloud(count) : Scene.freeFall();
        Scene scaled = count == null ? scene : scene.withCount(count);
        Scene timed = dt == null ? scaled : scaled.withDt(dt);
        return gravity == null ? timed : timed.withGravity(gravity);
    }
}
