package dev.lockstep.life.rule;

/**
 * A parsed rule.
 *
 * @param name the transition's canonical spelling
 * @param namesTopology whether the text had a topology suffix, even the unbounded {@code :T0,0}
 */
public record RuleSpec(String name, Transition transition, Topology topology, boolean namesTopology) {
    public RuleSpec on(Topology grid) {
        return new RuleSpec(name, transition, grid, true);
    }

    /** Whether this is Conway's Life on the unbounded plane, which a file that names no rule means. */
    public boolean isPlainLife() {
        return toString().equals("B3/S23");
    }

    @Override
    public String toString() {
        return name + topology;
    }
}
