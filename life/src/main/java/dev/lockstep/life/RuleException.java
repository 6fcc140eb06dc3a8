package dev.lockstep.life;

/** A rule is misspelt, is of a kind that Lockstep does not run, or does not suit the job. The message says which. */
public final class RuleException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    public RuleException(String message) {
        super(message);
    }
}
