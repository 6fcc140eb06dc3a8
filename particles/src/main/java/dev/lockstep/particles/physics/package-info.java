/**
 * The scalar building blocks of a step: random numbers, ageing, periodic boundaries, the collision grid, contacts and
 * impacts. The kernels do the same operations in the same order, so a change here needs the same change there.
 */
package dev.lockstep.particles.physics;
