package dev.lockstep.life;

/**
 * Thrown when a rule is misspelt, belongs to a family that Lockstep does not support, or does not suit the job. The
 * message says which.
 */
public final class RuleException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    public RuleException(String message) {
        super(message);
    }
}
