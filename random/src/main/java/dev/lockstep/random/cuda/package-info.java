/** The CUDA header that users embed, and the kernels that fill a GPU's memory through it. */
package dev.lockstep.random.cuda;
