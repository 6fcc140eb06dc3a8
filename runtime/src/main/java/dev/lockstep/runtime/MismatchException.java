package dev.lockstep.runtime;

/** Thrown when verification finds that a result differs from the reference engine's. The message says where. */
public final class MismatchException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public MismatchException(String message) {
        super(message);
    }
}
