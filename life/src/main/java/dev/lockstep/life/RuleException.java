package dev.lockstep.life;

import java.io.IOException;

/**
 * Thrown when a rule is misspelt or missing, has a faulty file, belongs to a family that Lockstep does not support, or does not suit the job. The
 * message says which.
 */
public final class RuleException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    public RuleException(String message) {
        super(message);
    }

    /** Reports a rule file that is faulty or cannot be read. */
    public RuleException(IOException fault) {
        super(fault.getMessage(), fault);
    }
}
