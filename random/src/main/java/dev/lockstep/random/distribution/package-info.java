/** Turns random words into values of each distribution, with the same bits as the CUDA header. */
package dev.lockstep.random.distribution;
