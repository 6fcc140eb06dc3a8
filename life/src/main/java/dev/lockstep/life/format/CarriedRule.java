package dev.lockstep.life.format;

/**
 * The marks with which a pattern file says which rule of a name it means, so that it is never read under another. Golly takes
 * such lines for comments.
 */
public final class CarriedRule {
    /** Starts each line of a rule file, in the formats that allow no text after their cells. */
    public static final String LINE = "#@";

    /** Starts a line that gives the name of a built-in rule, which a rule file of that name must not replace. */
    public static final String BUILT_IN = "#@ built-in ";

    private CarriedRule() {}
}
