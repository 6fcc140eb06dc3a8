/** Particle scenes as the page plays them. */
package dev.lockstep.viewer.particles;
