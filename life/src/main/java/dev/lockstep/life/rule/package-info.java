/**
 * Parses rules, and defines what they mean. {@link dev.lockstep.life.rule.RuleParser} turns text into a {@link
 * dev.lockstep.life.rule.Transition}, which gives a cell's next state, and a {@link dev.lockstep.life.rule.Topology},
 * which describes the grid.
 *
 * <p>{@code LifeLikeParser} reads the rules that are one table of the 3×3 square, and {@code RangeRuleParser} reads Larger
 * than Life and HROT. {@code SuperRule}, {@code InvestigatorRule} and {@code JvnRule} define rules with many states in code,
 * which {@code DiagramBuilder} turns into decision diagrams.
 */
package dev.lockstep.life.rule;
