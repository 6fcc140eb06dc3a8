package dev.lockstep.viewer.play;

import java.io.IOException;
import java.io.OutputStream;

/** A state on its way to the page. It is written once. */
@FunctionalInterface
public interface Export {
    /** Throws before it writes anything if the format cannot hold the state. */
    void writeTo(OutputStream out) throws IOException;
}
