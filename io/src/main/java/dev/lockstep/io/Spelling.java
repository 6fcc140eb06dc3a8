package dev.lockstep.io;

import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Locale;

/** Finds the known word that a user most likely meant. */
public final class Spelling {
    private Spelling() {}

    /** Returns the end of an error message, which suggests the nearest known word and then lists them all. */
    public static String hint(String typed, Collection<String> known) {
        String word = typed.toLowerCase(Locale.ROOT);
        String nearest = Collections.min(known, Comparator.comparingInt(candidate -> distance(word, candidate)));
        return "; did you mean '" + nearest + "'? Known here: " + String.join(", ", known);
    }

    /** How many insertions, deletions, changes or swaps of neighbouring letters turn one text into the other. */
    public static int distance(String a, String b) {
        var edits = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    edits[i][j] = i + j;
                    continue;
                }
                int changed = edits[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                edits[i][j] = Math.min(changed, Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
                }
            }
        }
        return edits[a.length()][b.length()];
    }
}
