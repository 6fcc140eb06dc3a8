package dev.lockstep.runtime;

/** A result that was being verified differed from the reference's. The message says where. */
public final class MismatchException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public MismatchException(String message) {
        super(message);
    }
}
