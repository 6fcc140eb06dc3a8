/** The list of benchmarks that {@code lockstep bench} runs. */
package dev.lockstep.bench;
