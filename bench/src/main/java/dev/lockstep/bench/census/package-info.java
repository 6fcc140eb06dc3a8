/** Benchmarks of the soup census. */
package dev.lockstep.bench.census;
