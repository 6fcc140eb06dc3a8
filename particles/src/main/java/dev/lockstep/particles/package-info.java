/**
 * Simulates particle systems, with the same results on every device. Describe a {@link dev.lockstep.particles.Scene},
 * and step it in a {@link dev.lockstep.particles.Simulation}. Particles are records in this API, and are stored as
 * arrays of fields inside.
 */
package dev.lockstep.particles;
