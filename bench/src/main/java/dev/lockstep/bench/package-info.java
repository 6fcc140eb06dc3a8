/** The list of benchmarks. Each has a package of its own, and {@code measure} holds what they share. */
package dev.lockstep.bench;
