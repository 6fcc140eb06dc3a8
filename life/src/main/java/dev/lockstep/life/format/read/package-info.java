/**
 * Reads pattern files as their authors meant them, or reports the line and the fault.
 *
 * <p>{@link dev.lockstep.life.format.read.PatternReader} is the entry point. {@code FormatDetector} detects the format
 * from the first lines, and one class for each format parses it in a single pass. {@code ReadState} handles what the
 * formats have in common: the rule, the name, the comments and the placement on the grid.
 */
package dev.lockstep.life.format.read;
