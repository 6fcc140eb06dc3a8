/**
 * How a {@link dev.lockstep.life.rule.RangeCount} is computed, on any device.
 *
 * <p>Numbers are <em>bit-sliced</em>: a number of n bits for each cell takes n bit planes, so that one logic instruction
 * works on a whole word of cells. {@link dev.lockstep.life.kernel.count.SumPlan} breaks the sum over a neighbourhood into a
 * few short sums, and {@link dev.lockstep.life.kernel.count.BitCircuit} holds the gates for those and for the next state.
 * The packages for the CPU and the GPU turn them into code.
 */
@NullMarked
package dev.lockstep.life.kernel.count;

import org.jspecify.annotations.NullMarked;
