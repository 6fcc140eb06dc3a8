/** Chooses between the CPU and GPU engines. */
package dev.lockstep.particles.engine.auto;
