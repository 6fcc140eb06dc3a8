/**
 * Bounces particles off colliders, by tracing each particle's path through a step. Each wall has a struct of the same
 * name in walls.cuh, which does the same operations in the same order.
 */
package dev.lockstep.particles.wall;
