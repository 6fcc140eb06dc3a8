package dev.lockstep.runtime;

/** A device, or the memory that a job needs, cannot be had. The message names the remedy. */
public final class UnavailableException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public UnavailableException(String message) {
        super(message);
    }

    public UnavailableException(String message, Throwable cause) {
        super(message, cause);
    }
}
