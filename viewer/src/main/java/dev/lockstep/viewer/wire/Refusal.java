package dev.lockstep.viewer.wire;

/** A request that cannot be met. The message is for the person at the page. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public Refusal(String message) {
        super(message);
    }
}
