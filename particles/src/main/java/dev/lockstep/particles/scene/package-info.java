/** The plain description of a scene that the inner packages share, and estimates of its population. */
package dev.lockstep.particles.scene;
