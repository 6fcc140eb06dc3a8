package dev.lockstep.life;

/** Two engines disagreed. The message names the first generation and cell at which they did. */
public final class VerificationException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    VerificationException(String message) {
        super(message);
    }
}
