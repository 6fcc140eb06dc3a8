package dev.lockstep.viewer.playback;

import java.io.IOException;
import java.io.OutputStream;

/**
 * A snapshot that is ready to be downloaded. Its content can be written only once.
 *
 * @param note one line of ASCII for the page to show, or an empty string
 * @param receipt what the page sends back in a {@code saved} command once it has the whole file, or an empty string
 */
public record Export(String extension, String note, String receipt, Content content) {
    /** What is downloaded. */
    public enum Part {
        ALL,
        SELECTION,
        CLIPBOARD,
        /** The latest unsaved drawing, as it was when it was drawn. */
        UNSAVED
    }

    /** Writes the bytes of the file. */
    @FunctionalInterface
    public interface Content {
        /** If the format cannot hold the state, this throws before it has written anything. */
        void writeTo(OutputStream out) throws IOException;
    }
}
