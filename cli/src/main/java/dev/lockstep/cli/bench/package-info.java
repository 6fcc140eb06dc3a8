/** {@code lockstep bench}: runs benchmarks, and prints their rows. */
package dev.lockstep.cli.bench;
