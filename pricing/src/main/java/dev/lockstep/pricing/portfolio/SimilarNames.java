package dev.lockstep.pricing.portfolio;

import dev.lockstep.io.Spelling;
import java.util.Map;

/** Spots a column that was meant as a known one. A misspelt {@code dividend} would otherwise be a silent 0. */
final class SimilarNames {
    /** Shorter names, such as {@code id} and {@code xi}, are close to too much. */
    private static final int SHORTEST = 4;

    private static final int LONG = 8;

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

    /** Whether a name is a misspelling, a short form, a longer form or a common symbol of a known one. */
    static boolean between(String name, String known) {
        if (known.equals(SYNONYMS.get(name))
                || (known.equals("dividend") && name.matches("div(s|idend.*|_?y.*|[^a-z].*)"))) {
            return true;
        }
        return known.length() >= SHORTEST
                && ((name.length() >= 3 && known.startsWith(name))
                        || name.matches("(.*[^a-z])?" + known + "([^a-z].*)?")
                        || Spelling.distance(name, known) <= (known.length() >= LONG ? 2 : 1));
    }
}
