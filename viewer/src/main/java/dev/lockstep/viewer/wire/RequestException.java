package dev.lockstep.viewer.wire;

/** A request that cannot be met. The message is for the person at the page. */
public final class RequestException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public RequestException(String message) {
        super(message);
    }
}
