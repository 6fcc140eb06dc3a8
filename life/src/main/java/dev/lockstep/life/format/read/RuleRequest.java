package dev.lockstep.life.format.read;

import dev.lockstep.life.rule.RuleSpec;
import dev.lockstep.life.rule.file.RulePlaces;
import java.util.Optional;

/**
 * What the caller of a reader says about the rule.
 *
 * @param rule a rule that replaces the file's own
 * @param text the text of a rule, which is read as if it stood in the file
 * @param places where rules are looked for first
 */
public record RuleRequest(Optional<RuleSpec> rule, Optional<String> text, RulePlaces places) {}
