/** The viewer's particle session. */
package dev.lockstep.viewer.particles;
