package dev.lockstep.viewer.life;

import java.util.Locale;

/** The grids that the soup form offers. */
enum GridOption {
    TORUS(":T%1$d,%2$d"),
    DEAD(":P%1$d,%2$d"),
    KLEIN(":K%1$d*,%2$d"),
    CROSS(":C%1$d,%2$d"),
    SPHERE(":S%1$d"),
    NONE(":T0,0");

    private final String suffix;

    GridOption(String suffix) {
        this.suffix = suffix;
    }

    /** Returns the suffix that names this grid in a rule, such as {@code :T40,30}. */
    String suffix(int width, int height) {
        return String.format(Locale.ROOT, suffix, width, height);
    }
}
