package dev.lockstep.life.format.read;

import java.util.Locale;

/** Recognises and removes what forums, chats and word processors add to a pattern's text. */
final class PastedText {
    private static final String OPENING_TAG = "[code]";
    private static final String CLOSING_TAG = "[/code]";
    private static final int QUOTE_LENGTH = 30;

    private PastedText() {}

    /** Returns whether a character shows as nothing or as a space. That includes 0x1A, with which DOS ends a file. */
    static boolean isBlank(char c) {
        if (c < 0x80) {
            return c == ' ' || c == '\t' || c == '\f' || c == 0x1A;
        }
        return Character.isSpaceChar(c) || Character.getType(c) == Character.FORMAT;
    }

    /** Removes blanks and {@code [code]} tags from both ends of a line. */
    static String clean(String line) {
        String text = trim(line);
        if (text.regionMatches(true, 0, OPENING_TAG, 0, OPENING_TAG.length())) {
            text = trim(text.substring(OPENING_TAG.length()));
        }
        int tag = text.length() - CLOSING_TAG.length();
        return text.regionMatches(true, tag, CLOSING_TAG, 0, CLOSING_TAG.length())
                ? trim(text.substring(0, tag))
                : text;
    }

    /** Returns whether a line opens or closes a block of code, and holds nothing else. */
    static boolean isFence(String line) {
        String text = trim(line);
        return text.startsWith("```") || text.equalsIgnoreCase(OPENING_TAG) || text.equalsIgnoreCase(CLOSING_TAG);
    }

    /** Returns whether a line ends with the tag that closes a block of code. */
    static boolean closesCode(String line) {
        String text = trim(line);
        return text.regionMatches(true, text.length() - CLOSING_TAG.length(), CLOSING_TAG, 0, CLOSING_TAG.length());
    }

    /** Returns what follows the last tag that opens a block of code, or the whole line if it has no such tag. */
    static String afterOpeningTag(String line) {
        for (int at = line.lastIndexOf('['); at >= 0; at = line.lastIndexOf('[', at - 1)) {
            if (line.regionMatches(true, at, OPENING_TAG, 0, OPENING_TAG.length())) {
                return line.substring(at + OPENING_TAG.length());
            }
        }
        return line;
    }

    /** Quotes the start of some input for a message, with control characters escaped so that a terminal can show it. */
    static String quote(String text) {
        var shown = new StringBuilder("'");
        text.codePoints().limit(QUOTE_LENGTH).forEach(c -> {
            if (Character.isISOControl(c) || Character.getType(c) == Character.FORMAT) {
                shown.append(String.format(Locale.ROOT, "U+%04X", c));
            } else {
                shown.appendCodePoint(c);
            }
        });
        return shown + (text.codePointCount(0, text.length()) > QUOTE_LENGTH ? "…'" : "'");
    }

    private static String trim(String line) {
        int from = 0;
        int to = line.length();
        while (from < to && isBlank(line.charAt(from))) {
            from++;
        }
        while (from < to && isBlank(line.charAt(to - 1))) {
            to--;
        }
        return line.substring(from, to);
    }
}
