package dev.lockstep.viewer.play;

import dev.lockstep.viewer.wire.Message;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** What a page can put on a {@link Playback}. None of it comes from the server's files. */
public interface SessionSource {
    /** The names of what is built in. */
    Message describe();

    /** Obeys a command if it is one that opens something, and returns whether it was. */
    boolean open(Playback deck, Message command);

    /**
     * Reads an upload on the caller's thread, so that play goes on meanwhile, and returns what then opens it.
     *
     * @param how the upload's {@code name}, which is only a label; and {@code x} and {@code y} if it is to be added there
     */
    UnaryOperator<Playback> read(InputStream upload, Message how, Consumer<String> warnings) throws IOException;
}
