/** Stores particles as columns of 64-bit words: which columns there are, where they lie in memory, and their digest. */
package dev.lockstep.particles.state;
