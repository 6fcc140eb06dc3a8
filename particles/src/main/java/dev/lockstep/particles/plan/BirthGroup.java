package dev.lockstep.particles.plan;

import dev.lockstep.particles.state.Vec;

/**
 * The particles that one emitter creates in one step of a batch.
 *
 * @param first how many of the batch's births come before these
 * @param step the step, counted from the first of the batch
 * @param origin the emitter's position in that step
 */
public record BirthGroup(int first, int count, int step, int emitter, Vec origin) {}
