/** The one thread that owns a simulation: it steps, obeys commands, and draws for those who watch. */
package dev.lockstep.viewer.play;
