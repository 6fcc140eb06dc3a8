/**
 * Soups on a GPU, a warp to each, by the method of the CPU's boards. The kernel finishes a soup whose ash has period 6 and
 * whose ships it knows, and passes any other on to the CPU.
 */
package dev.lockstep.life.census.gpu;
