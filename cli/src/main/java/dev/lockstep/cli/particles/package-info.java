/** {@code lockstep particles}. */
package dev.lockstep.cli.particles;
