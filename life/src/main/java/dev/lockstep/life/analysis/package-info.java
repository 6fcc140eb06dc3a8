/**
 * Finds out what becomes of a pattern: whether it repeats, dies, grows or settles into ash, and what objects that ash
 * has.
 *
 * <p>{@code Analyzer} runs the pattern. {@code StabilityDetector} follows its population, and decides when a proof is
 * worth trying. {@code AshProver} then proves that the cells are periodic components that never meet,
 * {@code ObjectSeparator} separates those into objects, and {@code ApgcodeWriter} gives each object its apgcode. The
 * census uses the same classes for each soup.
 */
package dev.lockstep.life.analysis;
