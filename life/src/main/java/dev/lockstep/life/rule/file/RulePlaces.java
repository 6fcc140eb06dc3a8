package dev.lockstep.life.rule.file;

import dev.lockstep.life.rule.RuleSpec;
import java.nio.file.Path;
import java.util.List;

/**
 * The places that a caller adds to the search for a rule, in the order in which they are searched.
 *
 * @param known rules that are already in memory
 * @param folders folders of rule files
 */
public record RulePlaces(List<RuleSpec> known, List<Path> folders) {
    public static final RulePlaces NONE = new RulePlaces(List.of(), List.of());
}
