package dev.lockstep.viewer;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Helps to decide under which rule an uploaded pattern should run. */
final class PatternFiles {
    private static final Pattern DECORATION = Pattern.compile("(?i)\\[/?code]|^```.*|[\\uFEFF\\u00A0]");
    private static final Pattern SECTION = Pattern.compile("@(TABLE|TREE|COLORS|NAMES)\\h*+(#.*)?");

    /** Matches a pattern's header, or a last line of RLE. */
    private static final Pattern PATTERN =
            Pattern.compile("[xX]\\h*+=\\h*+[0-9]|\\[M2]|#Life 1|#MCell|[0-9bo.A-Xp-y$]++!$");

    /** Matches a line with a word that is not made of cells, and that is no apgcode. */
    private static final Pattern PROSE = Pattern.compile("(?![^$_]*+[$_]).*?[\\p{L}&&[^boOX]]{2}");

    private PatternFiles() {}

    /** Whether a file is RLE with no header and no rule line, as patterns are often quoted in forums. */
    static boolean isBareRle(byte[] file) {
        List<String> lines = new String(file, StandardCharsets.UTF_8)
                .replace("\uFEFF", "")
                .lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.matches("(?s)#[CcNO].*"))
                .limit(2)
                .toList();
        // Plaintext, which draws cells as dots and Os, has no $, and has a ! only at the start of a line.
        return !lines.isEmpty()
                && lines.getFirst().matches("(?s)[0-9bo.A-Xp-y$\\h]++(?:!.*)?")
                && (lines.getFirst().matches("(?s).*[0-9b$!].*")
                        || lines.getLast().matches("(?s)[^!]*\\$.*"));
    }

    static boolean isRuleFileName(String name) {
        return name.toLowerCase(Locale.ROOT).matches("(?s).*\\.(rule|table|tree)");
    }

    /** Whether a file is a rule with no pattern before or after it. A few words may introduce the rule. */
    static boolean isBareRule(byte[] file, String name) {
        if (isRuleFileName(name)) {
            return true;
        }
        boolean begun = false;
        boolean described = false;
        for (Iterator<String> lines = lines(file).iterator(); lines.hasNext(); ) {
            String line = lines.next();
            begun |= startsRule(line);
            described |= begun && SECTION.matcher(line).matches();
            // The description, which comes before the first section, may quote a pattern.
            if ((!begun || described) && PATTERN.matcher(line).lookingAt()) {
                return false;
            }
            if (!begun && !line.isEmpty() && !PROSE.matcher(line).lookingAt()) {
                return false;
            }
        }
        return begun;
    }

    /** Whether a rule starts anywhere in a file. */
    static boolean hasRule(byte[] file) {
        return lines(file).anyMatch(PatternFiles::startsRule);
    }

    private static boolean startsRule(String line) {
        return line.startsWith("@RULE");
    }

    /** Returns the lines without a forum's code tags, and without blanks at their ends. */
    private static Stream<String> lines(byte[] file) {
        var reader = new BufferedReader(new InputStreamReader(new ByteArrayInputStream(file), StandardCharsets.UTF_8));
        return reader.lines()
                .map(line -> DECORATION.matcher(line).replaceAll(" ").strip());
    }
}
