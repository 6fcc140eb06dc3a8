package dev.lockstep.life.format;

import dev.lockstep.life.rule.RuleFamily;
import dev.lockstep.life.rule.RuleSpec;

/** Says what Golly can read under a rule. Each of its algorithms takes one form of macrocell file, or none. */
public final class GollySupport {
    private GollySupport() {}

    /** Returns whether empty space flashes under a rule of the 3×3 square, which only Golly's QuickLife runs. */
    public static boolean needsQuickLife(RuleSpec rule) {
        return rule.transition().phases() > 1 && !RuleFamily.alternates(rule) && !isHigherRange(rule);
    }

    public static boolean isHigherRange(RuleSpec rule) {
        return !rule.definition().isTable() && RuleFamily.of(rule) == RuleFamily.HIGHER_RANGE;
    }

    /** Returns whether a macrocell file draws its leaves as pictures. Golly's tables number their cells, even with two states. */
    public static boolean usesPictures(RuleSpec rule) {
        return rule.transition().states() == 2 && !rule.definition().isTable();
    }
}
