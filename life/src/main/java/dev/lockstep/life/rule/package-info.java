/**
 * Parses rules, and defines what they mean. {@link dev.lockstep.life.rule.RuleParser} turns text into a {@link
 * dev.lockstep.life.rule.Transition}, which gives a cell's next state, and a {@link dev.lockstep.life.rule.Topology},
 * which describes the grid.
 */
package dev.lockstep.life.rule;
