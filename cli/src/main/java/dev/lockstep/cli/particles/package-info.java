/** The {@code lockstep particles} commands. */
package dev.lockstep.cli.particles;
