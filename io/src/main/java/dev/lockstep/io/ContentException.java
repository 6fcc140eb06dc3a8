package dev.lockstep.io;

import java.io.IOException;

/** Thrown when a file can be read but its content is wrong. The message is "file:line: cause". */
public sealed class ContentException extends IOException permits EncodingException {
    private static final long serialVersionUID = 1L;

    public ContentException(String file, long line, String cause) {
        super(file + ":" + line + ": " + cause);
    }
}
