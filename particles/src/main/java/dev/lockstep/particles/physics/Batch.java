package dev.lockstep.particles.physics;

import dev.lockstep.particles.state.Vec;

/**
 * The particles that one emitter creates in one step of a batch.
 *
 * @param first how many of the batch's births come before these
 * @param step the step, counted from the first of the batch
 * @param origin the emitter's position in that step
 */
public record Batch(int first, int count, int step, int emitter, Vec origin) {}
