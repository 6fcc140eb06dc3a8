package dev.lockstep.life.rule;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Looks up rules by their common names, such as HighLife, in the resource {@code names.txt}. */
final class RuleNames {
    private static final Map<String, String> RULES = load();

    private RuleNames() {}

    /** Returns the rule with this name. Letter case, spaces and punctuation within a name do not matter. */
    static Optional<String> lookUp(String name) {
        return Optional.ofNullable(RULES.get(key(name)));
    }

    /** Normalises a name. Hyphens at its end are kept, since Conway-- is not Conway. */
    private static String key(String name) {
        return name.toLowerCase(Locale.ROOT).replace("&", "and").replaceAll("[ _'’.]|-(?!-*$)", "");
    }

    private static Map<String, String> load() {
        try (InputStream list = Objects.requireNonNull(RuleNames.class.getResourceAsStream("names.txt"))) {
            var rules = new HashMap<String, String>();
            new String(list.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                    .map(line -> line.split(" +", 2))
                    .forEach(entry -> {
                        for (String name : entry[1].split(", ", -1)) {
                            rules.put(key(name), entry[0]);
                        }
                    });
            return rules;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
