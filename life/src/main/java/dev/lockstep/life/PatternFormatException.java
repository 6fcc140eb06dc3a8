package dev.lockstep.life;

import java.io.IOException;

/** Thrown when text is not a pattern, or is a faulty one. The message has the form "file:line: cause". */
public final class PatternFormatException extends IOException {
    private static final long serialVersionUID = 1L;

    PatternFormatException(IOException fault) {
        super(fault.getMessage(), fault);
    }
}
