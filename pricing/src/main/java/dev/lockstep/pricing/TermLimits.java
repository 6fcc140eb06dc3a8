package dev.lockstep.pricing;

/** The ranges in which single-precision paths neither overflow nor lose their meaning. */
final class TermLimits {
    static final int MAX_ASSETS = 32;

    /** Of a rate or a dividend times the maturity, and of a volatility times the root of the maturity. Within both, a lognormal path would have to go 9σ astray to leave the range of exp. */
    static final double MAX_RATE_TIME = 10;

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

    /** A spot or a barrier. */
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
