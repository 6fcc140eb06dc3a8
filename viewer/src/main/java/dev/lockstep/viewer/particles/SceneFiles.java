package dev.lockstep.viewer.particles;

import dev.lockstep.particles.Scene;
import dev.lockstep.particles.Snapshot;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Scenes and particles are read and written as files, so they pass through a private folder. The page names no path. */
public final class SceneFiles {
    private SceneFiles() {}

    /** Errors call the file by {@code name}. */
    public static Scene read(InputStream upload, String name) throws IOException {
        try (var scratch = Scratch.named("scene.toml")) {
            Files.copy(upload, scratch.file, StandardCopyOption.REPLACE_EXISTING);
            try {
                return Scene.read(scratch.file);
            } catch (IOException e) {
                throw new IOException(String.valueOf(e.getMessage()).replace(scratch.file.toString(), name), e);
            }
        }
    }

    /** Writes a snapshot, and closes it. */
    static void writeCsv(Snapshot snapshot, OutputStream out) throws IOException {
        try (snapshot;
                var scratch = Scratch.named("particles.csv")) {
            snapshot.write(scratch.file);
            Files.copy(scratch.file, out);
        }
    }

    private record Scratch(Path folder, Path file) implements AutoCloseable {
        static Scratch named(String name) throws IOException {
            Path folder = Files.createTempDirectory("lockstep");
            return new Scratch(folder, folder.resolve(name));
        }

        @Override
        public void close() throws IOException {
            Files.deleteIfExists(file);
            Files.delete(folder);
        }
    }
}
