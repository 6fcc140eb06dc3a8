/**
 * Random numbers with the same bits in Java and in CUDA kernels. Start from {@link dev.lockstep.random.Generator}.
 */
package dev.lockstep.random;
