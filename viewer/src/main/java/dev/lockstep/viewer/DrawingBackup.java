package dev.lockstep.viewer;

import dev.lockstep.runtime.Monitor;
import dev.lockstep.viewer.playback.Export;
import dev.lockstep.viewer.playback.Session;
import dev.lockstep.viewer.protocol.Message;
import dev.lockstep.viewer.protocol.RequestException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Writes the unsaved drawings of a viewer that is stopped from outside, where no page can ask about them. */
final class DrawingBackup {
    private DrawingBackup() {}

    /** Gives each drawing a new file in the temporary folder, which only the user can read. */
    static void write(Session session, Consumer<Path> written) {
        while (session.hasUnsavedWork()) {
            Export drawing = export(session);
            try {
                Path file = Files.createTempFile("lockstep-drawing-", "." + drawing.extension());
                try (OutputStream out = Files.newOutputStream(file)) {
                    drawing.content().writeTo(out);
                }
                written.accept(file);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            session.execute(Message.of("saved").put("receipt", drawing.receipt()), Monitor.NONE);
        }
    }

    private static Export export(Session session) {
        try {
            return session.export(Export.Part.UNSAVED, "auto", Monitor.NONE);
        } catch (RequestException tooLargeForRle) {
            return session.export(Export.Part.UNSAVED, "mc", Monitor.NONE);
        }
    }
}
