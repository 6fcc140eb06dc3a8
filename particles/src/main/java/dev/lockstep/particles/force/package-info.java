/**
 * The forces. A new one is a record here, a function of its name in {@code forces.cuh}, and its public form in {@code
 * Force}, which {@code Term.of} and the scene reader then name. All three forms do the same operations in the same order.
 */
package dev.lockstep.particles.force;
