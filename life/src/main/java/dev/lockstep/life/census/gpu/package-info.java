/**
 * Counts soups on a GPU, with one warp for each soup and the same method as the CPU's boards. The kernel finishes a
 * soup if the period of its ash divides 6 and all its spaceships are known. It <em>defers</em> any other soup to the
 * CPU.
 */
package dev.lockstep.life.census.gpu;
