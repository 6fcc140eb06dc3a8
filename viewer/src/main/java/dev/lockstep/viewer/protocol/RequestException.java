package dev.lockstep.viewer.protocol;

/** A request from the page cannot be met. The message is shown to the user. */
public final class RequestException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public RequestException(String message) {
        super(message);
    }
}
