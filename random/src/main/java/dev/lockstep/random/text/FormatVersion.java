package dev.lockstep.random.text;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The version at the start of a text that users store, such as {@code warp-v1:}. */
public final class FormatVersion {
    private FormatVersion() {}

    /**
     * Refuses a text that starts with the prefix and a version above 1.
     *
     * @param what the kind of text, for the message
     */
    public static void refuseLater(String text, String prefix, String what) {
        Matcher later = Pattern.compile(Pattern.quote(prefix) + "([2-9]|[1-9][0-9]{1,8}):")
                .matcher(text);
        if (later.lookingAt()) {
            throw new IllegalArgumentException("this " + what + " has format version " + later.group(1)
                    + ", and this Lockstep reads version 1: use a later release");
        }
    }
}
