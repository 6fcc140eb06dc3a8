package dev.lockstep.life.format.read;

import dev.lockstep.io.ContentException;
import dev.lockstep.life.format.FormatLimits;

/** Splits a line into whole numbers, without the cost of a regular expression. */
final class IntegerFields {
    /** A number with this many digits is still below the limit. */
    private static final int MAX_PLAIN_DIGITS = 18;

    private IntegerFields() {}

    /**
     * Fills an array from a line that holds only that many unsigned numbers, with one space between each two. For any
     * other line it returns false, and {@link #parse} must be called.
     */
    static boolean parsePlain(byte[] text, int start, int end, long[] into) {
        int at = start;
        for (int field = 0; field < into.length; field++) {
            int first = at;
            long value = 0;
            for (; at < end && text[at] >= '0' && text[at] <= '9'; at++) {
                value = value * 10 + (text[at] - '0');
            }
            if (at == first || at - first > MAX_PLAIN_DIGITS || (at < end && text[at] != ' ')) {
                return false;
            }
            into[field] = value;
            at++;
        }
        return at >= end;
    }

    /**
     * Fills an array with the numbers of a line, which are separated by blanks or commas.
     *
     * @param expected what the line should look like, for the error message
     */
    static void parse(ReadState file, String line, long[] into, String expected) throws ContentException {
        int found = 0;
        int at = 0;
        while (at < line.length()) {
            if (isSeparator(line.charAt(at))) {
                at++;
                continue;
            }
            boolean negative = line.charAt(at) == '-' || line.charAt(at) == '\u2212';
            at += negative || line.charAt(at) == '+' ? 1 : 0;
            int start = at;
            long value = 0;
            for (; at < line.length() && line.charAt(at) >= '0' && line.charAt(at) <= '9'; at++) {
                value = value * 10 + line.charAt(at) - '0';
                if (Long.compareUnsigned(value, FormatLimits.MAX_COORDINATE) > 0) {
                    throw file.error("a number is above the limit of 10^18");
                }
            }
            if (at == start || found == into.length || (at < line.length() && !isSeparator(line.charAt(at)))) {
                throw file.error("expected " + expected + ", not " + PastedText.quote(line));
            }
            into[found++] = negative ? -value : value;
        }
        if (found < into.length) {
            throw file.error("expected " + expected + ", not " + PastedText.quote(line));
        }
    }

    private static boolean isSeparator(char c) {
        return c == ',' || PastedText.isBlank(c);
    }
}
