package dev.lockstep.life;

import dev.lockstep.life.rule.RuleParser;
import dev.lockstep.life.rule.RuleSpec;
import dev.lockstep.life.rule.Topology;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A rule, which says how a cell's next state follows from its neighbours, together with the grid that it runs on. */
public final class Rule {
    /** Conway's Life on the unbounded plane. */
    public static final Rule LIFE = parse("B3/S23");

    private final RuleSpec spec;

    Rule(RuleSpec spec) {
        this.spec = spec;
    }

    /**
     * Parses a rule such as {@code B3/S23}, {@code B2-a/S12:T100,80}, {@code 345/2/4} or {@code HighLife}.
     *
     * @throws RuleException if the text is not a rule that Lockstep supports
     */
    public static Rule parse(String text) {
        return new Rule(RuleParser.parse(text));
    }

    /** Returns how many states a cell has, from 2 to 256. State 0 is empty. */
    public int states() {
        return spec.transition().states();
    }

    /** Returns the box that the grid covers, or nothing if the grid is endless in some direction. */
    public Optional<Box> grid() {
        Topology topology = spec.topology();
        return topology.isBounded() ? Optional.of(topology.box()) : Optional.empty();
    }

    RuleSpec spec() {
        return spec;
    }

    /** Two rules are equal if their {@link #toString} results are. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Rule rule && toString().equals(rule.toString());
    }

    @Override
    public int hashCode() {
        return toString().hashCode();
    }

    /** Returns the rule as Golly spells it. */
    @Override
    public String toString() {
        return spec.toString();
    }
}
