package dev.lockstep.pricing;

/** Thrown when an option or its model cannot be priced as given. */
public final class InvalidOptionException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    private final String term;

    public InvalidOptionException(String term, String message) {
        super(message);
        this.term = term;
    }

    /**
     * Returns the name of what is at fault. That is the title of a {@link PortfolioColumn}, such as {@code strike}, or
     * one of the pricer's settings {@code tolerance} and {@code steps_per_year}.
     */
    public String term() {
        return term;
    }
}
