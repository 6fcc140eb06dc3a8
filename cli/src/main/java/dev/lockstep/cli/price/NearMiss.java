package dev.lockstep.cli.price;

import java.util.Map;

/** Spots a column that was meant as a known one. A misspelt {@code dividend} would otherwise be a silent 0. */
final class NearMiss {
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

    private NearMiss() {}

    /** Whether a name is a misspelling, a short form, a longer form or a common symbol of a known one. */
    static boolean between(String name, String known) {
        if (known.equals(SYNONYMS.get(name))
                || (known.equals("dividend") && name.matches("div(s|idend.*|_?y.*|[^a-z].*)"))) {
            return true;
        }
        return known.length() >= SHORTEST
                && ((name.length() >= 3 && known.startsWith(name))
                        || name.matches("(.*[^a-z])?" + known + "([^a-z].*)?")
                        || within(known.length() >= LONG ? 2 : 1, name, known));
    }

    /** Whether so many insertions, deletions, changes or swaps of letters turn one text into the other. */
    private static boolean within(int edits, String a, String b) {
        int same = 0;
        while (same < a.length() && same < b.length() && a.charAt(same) == b.charAt(same)) {
            same++;
        }
        String x = a.substring(same);
        String y = b.substring(same);
        if (x.isEmpty() || y.isEmpty()) {
            return x.length() + y.length() <= edits;
        }
        boolean swapped = x.length() > 1 && y.length() > 1 && x.charAt(0) == y.charAt(1) && x.charAt(1) == y.charAt(0);
        return edits > 0
                && (within(edits - 1, x.substring(1), y)
                        || within(edits - 1, x, y.substring(1))
                        || within(edits - 1, x.substring(1), y.substring(1))
                        || (swapped && within(edits - 1, x.substring(2), y.substring(2))));
    }
}
