/**
 * Particles as records on the outside, and as one array for each field on the inside. Describe a {@link
 * dev.lockstep.particles.Scene}, and step it in a {@link dev.lockstep.particles.Simulation}.
 */
package dev.lockstep.particles;
