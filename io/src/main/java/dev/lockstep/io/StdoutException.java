package dev.lockstep.io;

import java.io.IOException;

/** An output file stood for this process's stdout, and that failed. It may only be that its reader has had enough. */
public final class StdoutException extends IOException {
    private static final long serialVersionUID = 1L;

    public StdoutException(IOException cause) {
        super("cannot write to stdout: " + Reasons.of(cause), cause);
    }
}
