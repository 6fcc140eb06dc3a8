/**
 * Turns random words into uniform and normal numbers, with the same bits as the CUDA code in {@code distributions.cuh}.
 */
package dev.lockstep.random.distribution;
