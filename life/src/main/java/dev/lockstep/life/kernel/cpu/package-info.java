/**
 * Turns a rule into code that steps words of cells on the CPU. All the fast CPU engines and the census share it.
 * {@link ColumnKernels} is the entry point, and {@link Windows} runs its kernels on small rectangles of cells.
 */
package dev.lockstep.life.kernel.cpu;
