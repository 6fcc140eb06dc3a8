/** The plain scalar engine, against which the others are checked. */
package dev.lockstep.particles.engine.reference;
