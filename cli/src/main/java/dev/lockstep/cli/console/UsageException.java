package dev.lockstep.cli.console;

/** Thrown when arguments parse but do not make sense together. The message says what to change. */
public final class UsageException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public UsageException(String message) {
        super(message);
    }
}
