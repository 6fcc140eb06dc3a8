package dev.lockstep.life.rule;

/** The families of built-in rules. Each has its own meaning of states, and Golly runs each with its own algorithm. */
public enum RuleFamily {
    /** A two-state rule of the 3×3 square in B/S, MAP or Wolfram's notation. */
    LIFE_LIKE,
    GENERATIONS,
    HISTORY,
    SUPER,
    INVESTIGATOR,
    /** JvN29, Nobili32 or Hutton32. */
    VON_NEUMANN,
    /** A rule in the notation of Larger than Life or HROT, even if its range is 1. */
    HIGHER_RANGE;

    /** The family of a rule that {@link RuleParser} made. */
    public static RuleFamily of(RuleSpec rule) {
        String name = rule.name();
        if (name.indexOf(',') >= 0) {
            return HIGHER_RANGE;
        }
        return switch (rule.transition()) {
            case CircuitTransition.TwoState _ -> LIFE_LIKE;
            case CircuitTransition.Generations _ -> GENERATIONS;
            case CircuitTransition.History _ -> HISTORY;
            case RangeCount _ -> HIGHER_RANGE;
            case DecisionDiagram _ ->
                name.endsWith(StateSuffix.SUPER.spelling)
                        ? SUPER
                        : name.endsWith(StateSuffix.INVESTIGATOR.spelling) ? INVESTIGATOR : VON_NEUMANN;
        };
    }

    /** Whether a rule is two rules that take turns. Any other rule with two phases has B0, and its empty space flashes. */
    public static boolean alternates(RuleSpec rule) {
        return rule.transition().phases() > 1 && rule.name().indexOf('|') >= 0;
    }
}
