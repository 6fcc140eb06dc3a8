package dev.lockstep.life;

import dev.lockstep.life.rule.RuleParser;
import dev.lockstep.life.rule.RuleSpec;
import dev.lockstep.life.rule.Topology;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How a cell's next state follows from its neighbours, and the grid on which that happens. */
public final class Rule {
    /** Conway's Life on the unbounded plane. */
    public static final Rule LIFE = parse("B3/S23");

    private final RuleSpec spec;

    Rule(RuleSpec spec) {
        this.spec = spec;
    }

    /**
     * Reads a rule such as {@code B3/S23}, {@code B2-a/S12:T100,80}, {@code 345/2/4} or {@code HighLife}.
     *
     * @throws RuleException if the text is no rule that Lockstep runs
     */
    public static Rule parse(String text) {
        return new Rule(RuleParser.parse(text));
    }

    /** How many states a cell has, from 2 to 256. State 0 is empty. */
    public int states() {
        return spec.transition().states();
    }

    /** The cells of the grid, or nothing if it has no end in some direction. */
    public Optional<Box> grid() {
        Topology topology = spec.topology();
        return topology.isBounded() ? Optional.of(topology.box()) : Optional.empty();
    }

    RuleSpec spec() {
        return spec;
    }

    /** Rules are equal when {@link #toString} spells them alike. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Rule rule && toString().equals(rule.toString());
    }

    @Override
    public int hashCode() {
        return toString().hashCode();
    }

    /** The spelling that Golly writes. */
    @Override
    public String toString() {
        return spec.toString();
    }
}
