package dev.lockstep.life.rule;

import dev.lockstep.life.RuleException;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * A parsed rule: a transition and the grid that it runs on.
 *
 * @param name the transition's canonical spelling, or the name of its rule file
 * @param namesTopology whether the text had a grid suffix, even the unbounded {@code :T0,0}
 */
public record RuleSpec(
        String name, Transition transition, Topology topology, boolean namesTopology, RuleDefinition definition) {
    /** Makes a rule that has no rule file. */
    public RuleSpec(String name, Transition transition, Topology topology, boolean namesTopology) {
        this(name, transition, topology, namesTopology, RuleDefinition.NONE);
    }

    /** Returns the same transition on another grid. */
    public RuleSpec on(Topology grid) {
        var moved = new RuleSpec(name, transition, grid, true, definition);
        return definition.isTable() ? moved : RuleParser.fitToGrid(moved).with(definition);
    }

    /**
     * Returns the same transition on the grid that a rule's text names after its colon. If it has no colon, the result names no
     * grid.
     */
    public RuleSpec onGridOf(String text) {
        int colon = text.indexOf(':');
        if (colon < 0) {
            return new RuleSpec(name, on(Topology.UNBOUNDED).transition, Topology.UNBOUNDED, false, definition);
        }
        String suffix = RuleParser.normalized(text.substring(colon + 1));
        try {
            return on(TopologyParser.parse(suffix.toLowerCase(Locale.ROOT)));
        } catch (RuleException e) {
            throw RuleParser.quoting(text, e);
        }
    }

    public RuleSpec with(RuleDefinition other) {
        return new RuleSpec(name, transition, topology, namesTopology, other);
    }

    /** Returns whether the transition comes from a rule file, so that its name alone does not say what it is. */
    public boolean isFromFile() {
        return !definition.lines().isEmpty();
    }

    /** Returns whether two rules have the same name, grid and transition. Their colours and the wording of their files may differ. */
    public boolean isSameRule(RuleSpec other) {
        if (!toString().equals(other.toString()) || isFromFile() != other.isFromFile()) {
            return false;
        }
        if (transition instanceof DecisionDiagram mine
                && other.transition instanceof DecisionDiagram theirs
                && isFromFile()) {
            return mine.states() == theirs.states()
                    && mine.inputs().equals(theirs.inputs())
                    && IntStream.range(0, mine.inputs().size())
                            .allMatch(i -> Arrays.equals(mine.layer(i), theirs.layer(i)));
        }
        return !isFromFile() || transition.equals(other.transition);
    }

    /** Returns a two-state rule file as the notation that means the same, and any other rule as it is. */
    public RuleSpec inNotation() {
        return isFromFile() && transition instanceof CircuitTransition.TwoState(var tables)
                ? RuleParser.parse(RuleParser.spelling(tables.getFirst()) + topology)
                : this;
    }

    /** Returns whether this is Conway's Life on the unbounded plane, which is what a file without a rule means. */
    public boolean isPlainLife() {
        return toString().equals("B3/S23");
    }

    @Override
    public String toString() {
        return name + topology;
    }
}
