/**
 * Compiles the table or the tree of a rule file into a transition. {@link dev.lockstep.life.rule.table.TableParser} and
 * {@link dev.lockstep.life.rule.table.TreeParser} read the text, and both give a reduced decision diagram. No step lists
 * the neighbourhoods one by one, since nine cells of 256 states have too many.
 */
package dev.lockstep.life.rule.table;
