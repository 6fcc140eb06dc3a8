package dev.lockstep.viewer;

import dev.lockstep.life.Rule;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Helps to decide under which rule an uploaded pattern should run. */
final class PatternFiles {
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

    static Rule withoutGrid(Rule rule) {
        return Rule.parse(rule.toString().replaceFirst(":.*", ""));
    }
}
