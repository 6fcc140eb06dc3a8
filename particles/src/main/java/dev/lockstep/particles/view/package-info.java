/**
 * Chooses how {@link dev.lockstep.particles.ParticleRenderer} shows a scene: the camera fit, particle size, palette and
 * collider wireframe.
 */
package dev.lockstep.particles.view;
