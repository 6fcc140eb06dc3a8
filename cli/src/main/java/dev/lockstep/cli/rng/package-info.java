/** The {@code lockstep rng} commands. */
package dev.lockstep.cli.rng;
