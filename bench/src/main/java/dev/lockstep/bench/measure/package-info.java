/** What all benchmarks share: sections of rows, timing, random data and the ceilings of the hardware. */
package dev.lockstep.bench.measure;
