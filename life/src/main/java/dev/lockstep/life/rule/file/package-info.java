/**
 * Reads Golly's rule files, and finds the rule that a name stands for. {@link dev.lockstep.life.rule.file.RuleFinder} is the
 * way in, and {@code rule.table} compiles what it finds.
 */
package dev.lockstep.life.rule.file;
