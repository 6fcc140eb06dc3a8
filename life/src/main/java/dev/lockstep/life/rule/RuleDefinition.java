package dev.lockstep.life.rule;

import java.util.List;
import java.util.Map;

/**
 * What a rule file says about a rule, besides its transition.
 *
 * @param lines the file's text, which is saved with patterns so that they need no other file. It is empty if the transition is
 *     built in, and the file only gave colours or names.
 * @param colours the colours of some states, as 0xRRGGBB
 * @param names the names of some states
 * @param isTable whether Golly runs the rule from a table or a tree
 * @param pasted whether the text came with a pattern, so that Golly may have no file of it
 */
public record RuleDefinition(
        List<String> lines,
        Map<Integer, Integer> colours,
        Map<Integer, String> names,
        boolean isTable,
        boolean pasted) {
    /** Stands for a rule that is only a notation. */
    public static final RuleDefinition NONE = new RuleDefinition(List.of(), Map.of(), Map.of(), false, false);
}
