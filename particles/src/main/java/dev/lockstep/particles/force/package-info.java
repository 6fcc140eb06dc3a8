/**
 * The forces, each in a scalar form, an array form and a CUDA form. All three do the same operations in the same order.
 *
 * <p>To add a force, add its public record to {@code Force}, a {@code ForceTerm} record here, and a function of the
 * same name in {@code forces.cuh}. Then add a case for it to {@code ForceTerm.of} and to the scene reader.
 */
package dev.lockstep.particles.force;
