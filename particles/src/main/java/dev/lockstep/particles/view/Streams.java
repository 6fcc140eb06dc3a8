package dev.lockstep.particles.view;

import dev.lockstep.particles.Scene;
import dev.lockstep.particles.Snapshot;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** Scenes and particles on streams, for uploads and downloads that should touch no disk. */
public final class Streams {
    private Streams() {}

    /** Errors call the scene by {@code name}. */
    public static Scene readScene(InputStream stream, String name) throws IOException {
        return Scene.read(stream, name);
    }

    public static void writeCsv(Snapshot snapshot, OutputStream out) throws IOException {
        snapshot.writeCsv(out);
    }
}
