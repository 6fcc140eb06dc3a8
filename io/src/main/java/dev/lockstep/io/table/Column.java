package dev.lockstep.io.table;

import java.util.Collection;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * A column of a table.
 *
 * @param index its position in a row, from 0
 * @param title its text in the header, which may be empty
 * @param name the known name that matches the title, ignoring case, spaces, hyphens and underscores. If none does, it
 *     is the title in lower case with underscores.
 */
public record Column(int index, String title, String name) {
    private static final Pattern GAPS = Pattern.compile("[\\h\\v_-]+");

    static Column of(int index, String title, Collection<String> known) {
        // NumPy and gnuplot write the header as a comment.
        String bare = index == 0 && title.startsWith("#") ? title.substring(1).strip() : title;
        String name = GAPS.matcher(bare.toLowerCase(Locale.ROOT)).replaceAll("_");
        String letters = name.replace("_", "");
        for (String candidate : known) {
            if (candidate.replace("_", "").equals(letters)) {
                return new Column(index, title, candidate);
            }
        }
        return new Column(index, title, name);
    }
}
