package dev.lockstep.viewer.play;

import java.io.IOException;
import java.io.OutputStream;

/**
 * A state on its way to the page. It is written once.
 *
 * @param note a line of ASCII for the page to show, or nothing
 */
public record Export(String extension, String note, Content content) {
    /** The bytes of the file. */
    @FunctionalInterface
    public interface Content {
        /** Throws before it writes anything if the format cannot hold the state. */
        void writeTo(OutputStream out) throws IOException;
    }
}
