package dev.lockstep.pricing.portfolio;

import dev.lockstep.io.Spelling;
import java.util.Map;

/**
 * Recognises a column title that was meant as a known one. A misspelt {@code dividend} would otherwise silently be 0.
 */
final class SimilarNames {
    /** Shorter names, such as {@code id} and {@code xi}, resemble too many other words. */
    private static final int MIN_KNOWN_LENGTH = 4;

    private static final int LONG_NAME = 8;

    private static final Map<String, String> SYNONYMS = Map.of(
            "s", "spot",
            "k", "strike",
            "t", "maturity",
            "expiry", "maturity",
            "sigma", "volatility",
            "r", "rate",
            "q", "dividend",
            "yield", "dividend");

    private SimilarNames() {}

    /** Returns whether a name is a misspelling, an abbreviation, a longer form or a common symbol of a known name. */
    static boolean isMeantAs(String name, String known) {
        if (known.equals(SYNONYMS.get(name))
                || (known.equals("dividend") && name.matches("div(s|idend.*|_?y.*|[^a-z].*)"))) {
            return true;
        }
        return known.length() >= MIN_KNOWN_LENGTH
                && ((name.length() >= 3 && known.startsWith(name))
                        || name.matches("(.*[^a-z])?" + known + "([^a-z].*)?")
                        || Spelling.distance(name, known) <= (known.length() >= LONG_NAME ? 2 : 1));
    }
}
