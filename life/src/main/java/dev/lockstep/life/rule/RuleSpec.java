package dev.lockstep.life.rule;

/**
 * A parsed rule: a transition and the grid that it runs on.
 *
 * @param name the transition's canonical spelling
 * @param namesTopology whether the text had a grid suffix, even the unbounded {@code :T0,0}
 */
public record RuleSpec(String name, Transition transition, Topology topology, boolean namesTopology) {
    /** Returns the same transition on another grid. */
    public RuleSpec on(Topology grid) {
        return new RuleSpec(name, transition, grid, true);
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
