/**
 * Times HashLife on a folder of the user's patterns. Start at {@link dev.lockstep.bench.patterns.PatternBenchmark}.
 *
 * <p>Every time is measured in a process of its own. So each run starts with a cold JIT compiler and empty tables,
 * another release is measured just as this one is, and a run that passes its time limit can be killed.
 */
package dev.lockstep.bench.patterns;
