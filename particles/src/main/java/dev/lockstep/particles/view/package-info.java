/**
 * A simulation that is watched: {@link dev.lockstep.particles.ParticleRenderer} draws it as palette indexes. The viewer and
 * {@code particles render} are built on this package, which is not exported to users.
 */
package dev.lockstep.particles.view;
