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
 * What a stage is opened on, and what the page calls it. A soup is held as its recipe, so it costs no memory.
 *
 * @param soup the soup from which the cells came, if they did
 */
public record PatternSource(
        String name,
        List<String> comments,
        @Nullable Soup soup,
        Function<UniverseOptions, InteractiveUniverse> opener) {
    /** Names and comments go out with every status, so only their beginnings do. */
    private static final int MAX_LINES = 20;

    private static final int MAX_LINE = 200;

    public static PatternSource of(Soup soup, Rule rule) {
        return new PatternSource(
                "Soup " + Long.toUnsignedString(soup.seed()),
                List.of(),
                soup,
                options -> InteractiveUniverse.of(soup, rule, options));
    }

    /** The label is for a pattern that has no name of its own. */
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

    /** The same subject, as it has become. */
    PatternSource at(Pattern snapshot) {
        return new PatternSource(name, comments, soup, options -> InteractiveUniverse.of(snapshot, options));
    }

    private static String shorten(String text) {
        return text.codePointCount(0, text.length()) <= MAX_LINE
                ? text
                : text.substring(0, text.offsetByCodePoints(0, MAX_LINE)) + "…";
    }
}
