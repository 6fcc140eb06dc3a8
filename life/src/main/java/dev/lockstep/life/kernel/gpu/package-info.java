/** A rule as CUDA source, and the headers and launch helpers that all GPU engines share. */
package dev.lockstep.life.kernel.gpu;
