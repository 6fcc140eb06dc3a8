package dev.lockstep.life.census;

import dev.lockstep.life.rule.RuleSpec;
import java.util.Set;

/** Decides which finds are worth pointing out. */
public final class Rarity {
    /** The spaceships, and the oscillators of period 3 or more, that any search of Life soon finds. */
    private static final Set<String> COMMON_IN_LIFE = Set.of(
            "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401",
            "xp15_4r4z4r4",
            "xq4_153",
            "xq4_6frc",
            "xq4_27dee6",
            "xq4_27deee6");

    /** Under another rule, such an object is rare if there is at most one for this many soups. */
    private static final long SOUPS_PER_RARE_OBJECT = 10_000;

    private Rarity() {}

    /** Whether an object is rare, given how often it has occurred in some soups. Growth, oversized objects and tallies always are. */
    public static boolean isRare(RuleSpec rule, String apgcode, long count, long soups) {
        if (apgcode.startsWith("xs") || apgcode.startsWith("xp2_")) {
            return false;
        }
        return !apgcode.startsWith("x")
                || (rule.isPlainLife() ? !COMMON_IN_LIFE.contains(apgcode) : count <= soups / SOUPS_PER_RARE_OBJECT);
    }
}
