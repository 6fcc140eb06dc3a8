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

    @Override
    public String toString() {
        return name + topology;
    }
}
