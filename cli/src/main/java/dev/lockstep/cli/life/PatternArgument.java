package dev.lockstep.cli.life;

import dev.lockstep.cli.console.Console;
import dev.lockstep.cli.console.UsageException;
import dev.lockstep.life.Pattern;
import dev.lockstep.life.ReadOptions;
import dev.lockstep.life.Rule;
import dev.lockstep.life.SoupSearch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Locale;

/** Interprets {@code PATTERN} for every Life command. A file wins over a built-in pattern of the same name. */
final class PatternArgument {
    static final String DESCRIPTION =
            "A file in any common format, - for stdin, an apgcode, a census soup such as soup:C1:k_mine42, or one of: ${COMPLETION-CANDIDATES}.";

    /** The prefix of a census soup, which is followed by its symmetry, a colon and its seed. */
    static final String SOUP = "soup:";

    /** The built-in names, for the help text. */
    static final class Names implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Pattern.builtInNames().iterator();
        }
    }

    private PatternArgument() {}

    static Pattern read(String argument, RuleOptions rule, Console console) throws IOException {
        ReadOptions options = rule.reading(console);
        if (argument.equals("-")) {
            return Pattern.read(console.in(), "stdin", options);
        }
        Path file = Path.of(argument);
        if (Files.exists(file) && !Files.isDirectory(file)) {
            return Pattern.read(file, options);
        }
        if (argument.startsWith(SOUP)) {
            String[] parts = argument.split(":", 3);
            if (parts.length < 3) {
                throw new UsageException(
                        "a census soup is written soup:SYMMETRY:SEED, as in soup:C1:k_mine42, where the seed is the root and then the number");
            }
            return SoupSearch.soup(parts[2], parts[1], rule.orElse(Rule.LIFE, console));
        }
        if (Pattern.builtInNames().contains(argument.toLowerCase(Locale.ROOT))) {
            return Pattern.builtIn(argument, options);
        }
        if (argument.matches("(yl[0-9]+|zz|ov|methuselah|messless|megasized)_\\w+|PATHOLOGICAL")) {
            throw new UsageException(
                    "'" + argument
                            + "' names a kind of object or soup, and holds no cells: open one of its sample soups, as in soup:C1:k_mine42");
        }
        if (argument.matches("x[spq][0-9]*_\\w*")) {
            return Pattern.parse(argument, options);
        }
        if (argument.matches("[\\w-]+") && !Files.exists(file)) {
            throw new UsageException("'" + argument + "' is neither a file nor a built-in pattern: those are "
                    + String.join(", ", Pattern.builtInNames()));
        }
        return Pattern.read(file, options);
    }
}
