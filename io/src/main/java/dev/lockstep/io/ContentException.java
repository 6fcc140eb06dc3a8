package dev.lockstep.io;

import java.io.IOException;

/** A file could be read, but what it holds is wrong. The message is "file:line: cause". */
public final class ContentException extends IOException {
    private static final long serialVersionUID = 1L;

    public ContentException(String file, long line, String cause) {
        super(file + ":" + line + ": " + cause);
    }
}
