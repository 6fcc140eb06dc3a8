package dev.lockstep.life.format;

import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.rule.RuleSpec;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;

/** Everything that a pattern file holds. Readers return it, and writers take it. */
public record PatternContent(
        Cells cells, RuleSpec rule, BigInteger generation, Optional<String> name, List<String> comments) {}
