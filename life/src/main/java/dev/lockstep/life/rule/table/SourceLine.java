package dev.lockstep.life.rule.table;

import dev.lockstep.io.ContentException;
import dev.lockstep.io.TerminalText;
import dev.lockstep.life.RuleException;

/**
 * A line of a rule file, which knows its place so that it can report a fault.
 *
 * @param text the line, without blanks at its ends
 */
public record SourceLine(String file, long number, String text) {
    private static final int MAX_QUOTE = 40;

    /** Returns the text before any comment, which starts at a {@code #}. */
    public String code() {
        int comment = text.indexOf('#');
        return comment < 0 ? text : text.substring(0, comment).strip();
    }

    /** Returns a message in the form "file:line: cause". */
    public String message(String cause) {
        return file + ":" + number + ": " + cause;
    }

    public RuleException error(String cause) {
        return new RuleException(new ContentException(file, number, cause));
    }

    /** Quotes the start of a word from a rule file, so that a terminal can show it. */
    public static String quote(String word) {
        return "'" + TerminalText.sanitize(word.length() > MAX_QUOTE ? word.substring(0, MAX_QUOTE) + "…" : word) + "'";
    }

    /**
     * Returns the number at the start of a word, or -1 if the word does not start with a digit. A number that is too
     * large for an {@code int} gives the largest one.
     */
    public static int leadingNumber(String word) {
        long value = -1;
        for (int i = 0; i < word.length() && word.charAt(i) >= '0' && word.charAt(i) <= '9'; i++) {
            value = Math.min(Integer.MAX_VALUE, Math.max(value, 0) * 10 + word.charAt(i) - '0');
        }
        return (int) value;
    }
}
