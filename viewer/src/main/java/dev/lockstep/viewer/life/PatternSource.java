package dev.lockstep.viewer.life;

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
    /** The name and the comments are sent with every status, so they are cut short. */
    private static final int MAX_LINES = 20;

    private static final int MAX_LINE = 200;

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
                pattern.comments().stream()
                        .limit(MAX_LINES)
                        .map(PatternSource::shorten)
                        .toList(),
                null,
                options -> InteractiveUniverse.of(pattern, options));
    }

    /** Returns a source with the same name, comments and soup, which opens a later snapshot of the cells. */
    PatternSource at(Pattern snapshot) {
        return new PatternSource(name, comments, soup, options -> InteractiveUniverse.of(snapshot, options));
    }

    private static String shorten(String text) {
        return text.codePointCount(0, text.length()) <= MAX_LINE
                ? text
                : text.substring(0, text.offsetByCodePoints(0, MAX_LINE)) + "…";
    }
}
