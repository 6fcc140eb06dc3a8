/**
 * Compiles a scene into the constants that every engine uses, and splits a run into batches of steps with their births.
 */
package dev.lockstep.particles.plan;
