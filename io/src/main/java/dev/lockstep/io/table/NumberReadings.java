package dev.lockstep.io.table;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The two ways to read a number's text: with a decimal point and with a decimal comma. Each reading is in Java's
 * notation, or is null if the text makes no sense that way. {@code 0,5} has one reading, {@code 7} has two that agree,
 * and {@code 1,000} has two that differ.
 */
record NumberReadings(@Nullable String withPoint, @Nullable String withComma) {
    /** The maximum length of a number. It allows for the 309 digits of the largest double written in full. */
    private static final int MAX_LENGTH = 400;

    /**
     * The grammar of a number, with the two marks left open. It allows the leading apostrophe with which a spreadsheet,
     * and {@link TableWriter}, keep a cell as text.
     */
    private static final String FORM = "'?(?<sign>[-+\u2212]?)(?=%1$s?[0-9])"
            + "(?:(?<whole>[0-9]*)|(?<grouped>[1-9][0-9]{0,2}(?<mark>[%2$s\\h'\u2019])[0-9]{3}(?:\\k<mark>[0-9]{3})*))"
            + "(?:%1$s(?<fraction>[0-9]*))?(?:[eE](?<exponent>[-+\u2212]?[0-9]{1,9}))?\\h*(?<percent>%%)?";

    private static final Pattern POINT = Pattern.compile(FORM.formatted("\\.", ","));
    private static final Pattern COMMA = Pattern.compile(FORM.formatted(",", "."));

    static NumberReadings of(String text) {
        return text.length() > MAX_LENGTH
                ? new NumberReadings(null, null)
                : new NumberReadings(read(POINT, text), read(COMMA, text));
    }

    boolean isNumber() {
        return withPoint != null || withComma != null;
    }

    private static @Nullable String read(Pattern form, String text) {
        Matcher parts = form.matcher(text);
        if (!parts.matches()) {
            return null;
        }
        String grouped = parts.group("grouped");
        String exponent = parts.group("exponent");
        String fraction = parts.group("fraction");
        if (grouped != null && exponent != null) {
            return null;
        }
        // A percentage moves the exponent. Dividing by 100 would round twice.
        int power = (exponent == null ? 0 : Integer.parseInt(exponent.replace('\u2212', '-')))
                - (parts.group("percent") == null ? 0 : 2);
        return parts.group("sign").replace('\u2212', '-')
                + (grouped == null ? parts.group("whole") : grouped.replace(parts.group("mark"), ""))
                + "." + (fraction == null ? "" : fraction) + "e" + power;
    }
}
