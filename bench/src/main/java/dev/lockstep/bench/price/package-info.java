/** Benchmarks option pricing against QuantLib, and against CUDA kernels that were written for a single option. */
package dev.lockstep.bench.price;
