/** The {@code lockstep life} commands. */
package dev.lockstep.cli.life;
