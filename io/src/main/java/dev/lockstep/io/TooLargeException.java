package dev.lockstep.io;

import java.io.IOException;

/** A format cannot hold what was to be written, though another could. Nothing has been written. */
public final class TooLargeException extends IOException {
    private static final long serialVersionUID = 1L;

    public TooLargeException(String message) {
        super(message);
    }
}
