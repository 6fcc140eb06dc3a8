package dev.lockstep.life.census.soup;

import dev.lockstep.life.RuleException;
import java.util.List;
import java.util.Locale;

/**
 * A kind of soup, under apgsearch's name for it.
 *
 * @param base the name without its inflations
 * @param inflations how many times each cell is replaced by a block of 2×2
 */
public record SoupSymmetry(String base, int inflations) {
    public static final SoupSymmetry C1 = new SoupSymmetry("C1", 0);

    private static final String STDIN = "stdin";
    private static final int MAX_INFLATIONS = 6;

    /**
     * Reads a name in any letter case. A leading G or H stands for C or D, and a word with {@code stdin} in it is kept as it is.
     *
     * @throws RuleException if there is no such symmetry
     */
    public static SoupSymmetry parse(String text) {
        String name = text.strip().toLowerCase(Locale.ROOT);
        if (name.contains(STDIN) && name.matches("[a-z0-9_+]{1,50}")) {
            return new SoupSymmetry(name.equals(STDIN) ? STDIN : text.strip(), 0);
        }
        String rest = name.replaceFirst("^i+", "");
        int inflations = name.length() - rest.length();
        if (inflations > MAX_INFLATIONS) {
            throw new RuleException("a soup can be inflated at most " + MAX_INFLATIONS + " times, not " + inflations);
        }
        String base = rest.replaceFirst("^g", "c").replaceFirst("^h", "d");
        return names().stream()
                .filter(base::equalsIgnoreCase)
                .findFirst()
                .map(known -> new SoupSymmetry(known, inflations))
                .orElseThrow(() -> new RuleException("'" + text + "' is not a symmetry: use one of "
                        + String.join(", ", names()) + ", with an i before it for each inflation, or stdin"));
    }

    /** Whether the soups are given as patterns, and not made from seeds. */
    public boolean isStdin() {
        return base.toLowerCase(Locale.ROOT).contains(STDIN);
    }

    /** The names of the soups that are made from seeds, without inflations. */
    public static List<String> names() {
        return HashImages.names();
    }

    @Override
    public String toString() {
        return "i".repeat(inflations) + base;
    }
}
