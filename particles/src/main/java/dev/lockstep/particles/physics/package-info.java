/**
 * A scene turned into the numbers that every engine uses, and the scalar arithmetic of births, walls and contacts. Each
 * operation has a twin in the kernels, in the same order, so a change here needs the same change there.
 */
package dev.lockstep.particles.physics;
