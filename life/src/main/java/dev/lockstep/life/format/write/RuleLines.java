package dev.lockstep.life.format.write;

import dev.lockstep.life.format.CarriedRule;
import dev.lockstep.life.rule.RuleParser;
import dev.lockstep.life.rule.RuleSpec;
import dev.lockstep.life.rule.file.RuleFinder;
import java.io.IOException;
import java.util.List;

/** Writes what a pattern file needs besides its rule's name, so that it is read back under the same rule in any folder. */
final class RuleLines {
    /** Golly reads whatever follows a line's first 10,000 bytes as cells, and a character takes at most three. */
    private static final int MAX_COMMENT_CHARACTERS = 3_200;

    private RuleLines() {}

    /** Returns the rule with its grid, in a notation that Golly has if there is one. */
    static String spelling(RuleSpec rule) {
        return rule.definition().isTable() ? rule.toString() : RuleParser.spellingForGolly(rule);
    }

    /** Marks a built-in rule as such, if a rule file could have its name. */
    static void markBuiltIn(TextBuffer out, RuleSpec rule) throws IOException {
        if (!rule.isFromFile() && RuleFinder.mayNameFile(rule.name())) {
            out.line(CarriedRule.BUILT_IN + rule.name());
        }
    }

    /** Writes the rule's file as it is, which Golly reads after the cells of RLE. */
    static void paste(TextBuffer out, RuleSpec rule) throws IOException {
        if (rule.isFromFile()) {
            out.line("");
        }
        for (String line : rule.definition().lines()) {
            out.line(line);
        }
    }

    /** Writes the rule's file as comments, for a format that allows no other text. */
    static void asComments(TextBuffer out, RuleSpec rule) throws IOException {
        markBuiltIn(out, rule);
        for (String line : rule.definition().lines()) {
            // Only a description or a comment is so long and has such characters, so nothing that matters is cut.
            boolean cut = line.length() > MAX_COMMENT_CHARACTERS && line.chars().anyMatch(c -> c > 0x7F);
            out.line((CarriedRule.LINE + " " + (cut ? line.substring(0, MAX_COMMENT_CHARACTERS) : line)).strip());
        }
    }

    /** Returns a warning if Golly may have no file of the rule, and will not take it from this format. */
    static List<String> losses(RuleSpec rule) {
        return rule.definition().pasted()
                ? List.of(
                        "Golly needs " + rule.name()
                                + ".rule in its rules folder to open this; it takes a rule from the pattern only in plain RLE (.rle)")
                : List.of();
    }
}
