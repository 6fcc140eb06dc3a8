/** Particles as columns of 32-bit words: which columns there are, where they lie in memory, and their digest. */
package dev.lockstep.particles.state;
