package dev.lockstep.io;

/** Makes text that came from a file safe to print on a terminal. */
public final class TerminalText {
    private TerminalText() {}

    /** Returns the text as one line that can neither move the cursor nor reverse the writing direction. */
    public static String sanitize(String text) {
        var shown = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            boolean setsDirection = (c >= '\u202A' && c <= '\u202E') || (c >= '\u2066' && c <= '\u2069');
            shown.append(Character.isWhitespace(c) ? ' ' : Character.isISOControl(c) || setsDirection ? '\uFFFD' : c);
        }
        return shown.toString();
    }
}
