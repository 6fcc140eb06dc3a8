package dev.lockstep.life;

import dev.lockstep.runtime.MismatchException;

/** Two engines disagreed. The message names the first generation and cell at which they did. */
public final class VerificationException extends MismatchException {
    private static final long serialVersionUID = 1L;

    VerificationException(String message) {
        super(message);
    }
}
