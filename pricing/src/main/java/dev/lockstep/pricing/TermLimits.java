package dev.lockstep.pricing;

/** Checks that an option's terms lie where single-precision paths neither overflow nor lose their meaning. */
final class TermLimits {
    static final int MAX_ASSETS = 32;

    /**
     * The limit on a rate or a dividend times the maturity. Within this limit and {@link #MAX_DEVIATION}, a lognormal
     * path would have to stray by 9 standard deviations to leave the range of exp.
     */
    static final double MAX_RATE_TIME = 10;

    /** The limit on a volatility times the square root of the maturity. */
    static final double MAX_DEVIATION = 5;

    private static final double MIN_LEVEL = 1e-9;
    private static final double MAX_LEVEL = 1e12;

    private TermLimits() {}

    static void require(String term, double value, double min, double max) {
        if (!(value >= min && value <= max)) {
            String rule =
                    value < 0 && min == 0 ? "cannot be negative" : "must be from " + text(min) + " to " + text(max);
            String subject = term.equals("dates") ? "number of dates" : term;
            throw new InvalidOptionException(term, "the " + subject + " " + rule + ", but is " + text(value));
        }
    }

    /** Checks a spot or a barrier. */
    static void requireLevel(String term, double value) {
        if (value <= 0) {
            throw new InvalidOptionException(term, "the " + term + " must be above 0, but is " + text(value));
        }
        require(term, value, MIN_LEVEL, MAX_LEVEL);
    }

    static void requireStrike(double value) {
        require("strike", value, 0, MAX_LEVEL);
    }

    static void requireRate(String term, double value) {
        require(term, value, -10, 10);
    }

    static String text(double value) {
        return Double.toString(value).replaceFirst("\\.0(E|$)", "$1").replace('E', 'e');
    }
}
