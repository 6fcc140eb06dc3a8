package dev.lockstep.io;

import java.io.IOException;

/**
 * Thrown when the data is too large for the chosen file format, though another format could hold it. Nothing has been
 * written.
 */
public final class TooLargeException extends IOException {
    private static final long serialVersionUID = 1L;

    public TooLargeException(String message) {
        super(message);
    }
}
