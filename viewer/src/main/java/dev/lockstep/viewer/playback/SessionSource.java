package dev.lockstep.viewer.playback;

import dev.lockstep.viewer.protocol.Message;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Opens the patterns, soups and scenes that a page asks for. The only files on the server that it reads are the library's. */
public interface SessionSource {
    /** Lists the built-in patterns, scenes and engines, for the page's library. */
    Message describe();

    /** Lists the files in the library's folder. */
    Message listLibrary() throws IOException;

    /** Reads the file that a request names, if the list has it, and returns an action as {@link #read} does. */
    UnaryOperator<Playback> readFromLibrary(Message request, Consumer<String> warnings) throws IOException;

    /** Executes a command if it is one that opens something, and returns whether it was. */
    boolean open(Playback playback, Message command);

    /**
     * Parses an upload on the caller's thread, so that playback goes on meanwhile. Returns the action that opens it on
     * the playback thread.
     *
     * @param request the upload's {@code name}, which is only a label, and the flags {@code paste} and {@code discard}
     */
    UnaryOperator<Playback> read(InputStream upload, Message request, Consumer<String> warnings) throws IOException;
}
