package dev.lockstep.viewer.life.history;

import dev.lockstep.life.InteractiveUniverse;
import dev.lockstep.life.Pattern;
import dev.lockstep.life.Rule;
import dev.lockstep.life.Soup;
import dev.lockstep.life.UniverseOptions;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The cells from which a universe can be opened, with the name and comments that the page shows. A soup is stored as
 * its parameters, so it takes no memory.
 *
 * @param soup the soup from which the cells descend, or null for a pattern
 */
public record PatternSource(
        String name,
        List<String> comments,
        @Nullable Soup soup,
        Function<UniverseOptions, InteractiveUniverse> opener) {
    /** The name is sent with every status, so it is cut short. */
    private static final int MAX_NAME = 200;

    public static PatternSource of(Soup soup, Rule rule) {
        return new PatternSource(
                "Soup " + Long.toUnsignedString(soup.seed()),
                List.of(),
                soup,
                options -> InteractiveUniverse.of(soup, rule, options));
    }

    /** Uses the label as the name if the pattern has none of its own. */
    public static PatternSource of(Pattern pattern, String label) {
        return new PatternSource(
                shorten(pattern.name().orElse(label)),
                pattern.comments(),
                null,
                options -> InteractiveUniverse.of(pattern, options));
    }

    /** Returns a source with the same name, comments and soup, which opens other cells. */
    PatternSource at(Pattern cells) {
        return new PatternSource(name, comments, soup, options -> InteractiveUniverse.of(cells, options));
    }

    private static String shorten(String text) {
        return text.codePointCount(0, text.length()) <= MAX_NAME
                ? text
                : text.substring(0, text.offsetByCodePoints(0, MAX_NAME)) + "…";
    }
}
