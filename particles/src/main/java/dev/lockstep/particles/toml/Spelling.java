package dev.lockstep.particles.toml;

import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Locale;
import java.util.stream.IntStream;

/** Finds the known word that a user most likely meant. */
final class Spelling {
    private Spelling() {}

    /** The end of a message: the nearest word, and all of them. */
    static String hint(String typed, Collection<String> known) {
        String word = typed.toLowerCase(Locale.ROOT);
        String nearest = Collections.min(known, Comparator.comparingInt(candidate -> distance(word, candidate)));
        return "; did you mean '" + nearest + "'? Known here: " + String.join(", ", known);
    }

    /** Levenshtein's distance. */
    private static int distance(String a, String b) {
        int[] row = IntStream.rangeClosed(0, b.length()).toArray();
        for (int i = 1; i <= a.length(); i++) {
            int diagonal = row[0];
            row[0] = i;
            for (int j = 1; j <= b.length(); j++) {
                int replaced = diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[b.length()];
    }
}
