package dev.lockstep.io;

/** Thrown when a line is not valid text in the encoding in which the file was read. Another encoding may be right. */
public final class EncodingException extends ContentException {
    private static final long serialVersionUID = 1L;

    EncodingException(String file, long line, String cause) {
        super(file, line, cause + "; save the file as UTF-8");
    }
}
