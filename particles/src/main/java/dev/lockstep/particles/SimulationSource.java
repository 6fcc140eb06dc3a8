package dev.lockstep.particles;

import dev.lockstep.io.OutputFile;
import dev.lockstep.particles.format.CheckpointFile;
import dev.lockstep.particles.state.RunState;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a simulation starts from: either a scene with its initial particles, or a checkpoint. A source can be opened any
 * number of times, for example to restart a run with another seed, and always starts from the same particles.
 */
public final class SimulationSource implements AutoCloseable {
    /** What a name that a user gives for a simulation refers to. */
    public enum Kind {
        /** One of {@link Scene#builtInNames}. A file of the same name takes precedence. */
        BUILT_IN,
        /** A {@code .toml} file, for {@link Scene#read(Path)}. */
        SCENE_FILE,
        /** A {@code .ckpt} file, for {@link SimulationSource#checkpoint}. */
        CHECKPOINT,
        /** A {@code .csv} file, for {@link Snapshot#readCsv(Path)}. */
        PARTICLE_FILE,
        /** Any other name. */
        UNKNOWN;

        /** Classifies a name by its extension, which may be followed by {@code .gz}. The file need not exist. */
        public static Kind of(String name) {
            Path file = Path.of(name);
            return switch (OutputFile.extension(file)) {
                case "toml" -> SCENE_FILE;
                case CheckpointFile.EXTENSION -> CHECKPOINT;
                case "csv" -> PARTICLE_FILE;
                default -> Scene.builtInNames().contains(name) && !Files.isRegularFile(file) ? BUILT_IN : UNKNOWN;
            };
        }
    }

    private interface Opener {
        Simulation open(SimulationOptions options) throws IOException;
    }

    /** Keeps the state that it first read, because another run may replace the file with a later checkpoint. */
    private static final class CheckpointOpener implements Opener {
        private final Path file;
        private @Nullable RunState state;

        CheckpointOpener(Path file) {
            this.file = file;
        }

        @Override
        public synchronized Simulation open(SimulationOptions options) throws IOException {
            if (state == null) {
                state = Simulation.readCheckpoint(file, options);
            }
            return Simulation.resume(state, options);
        }

        synchronized void release() {
            if (state != null) {
                state.close();
                state = null;
            }
        }
    }

    private final Opener opener;
    private final Runnable release;

    private SimulationSource(Opener opener, Runnable release) {
        this.opener = opener;
        this.release = release;
    }

    /** Returns a source for new runs of a scene that start with no particles. */
    public static SimulationSource of(Scene scene) {
        return new SimulationSource(options -> Simulation.of(scene, options), () -> {});
    }

    /** Returns a source for new runs of a scene. It owns the snapshot of initial particles, and closes it in the end. */
    public static SimulationSource of(Scene scene, Snapshot initial) {
        return new SimulationSource(options -> Simulation.of(scene, initial, options), initial::close);
    }

    /**
     * Returns a source that resumes a checkpoint, always with the checkpoint's own seed. The file is read when the source
     * is first opened, and its state stays in host memory until the source is closed.
     */
    public static SimulationSource checkpoint(Path file) {
        var opener = new CheckpointOpener(file);
        return new SimulationSource(opener, opener::release);
    }

    /** Creates a simulation, which the caller must close. It stays usable after this source is closed. */
    public Simulation open(SimulationOptions options) throws IOException {
        return opener.open(options);
    }

    /** Returns {@link #open} as a function, which throws {@link UncheckedIOException} for a file that it cannot read. */
    public Function<SimulationOptions, Simulation> asFunction() {
        return options -> {
            try {
                return open(options);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };
    }

    @Override
    public void close() {
        release.run();
    }
}
