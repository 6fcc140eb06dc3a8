package dev.lockstep.pricing;

/** An option or its model cannot be priced as given. */
public final class InvalidOptionException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    private final String term;

    public InvalidOptionException(String term, String message) {
        super(message);
        this.term = term;
    }

    /** What is at fault, named as the column or option of {@code lockstep price}, such as {@code strike}. */
    public String term() {
        return term;
    }
}
