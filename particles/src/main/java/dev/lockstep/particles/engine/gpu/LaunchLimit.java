package dev.lockstep.particles.engine.gpu;

import dev.lockstep.particles.force.Brownian;
import dev.lockstep.particles.force.ForceTerm;
import dev.lockstep.particles.physics.ContactSpring;
import dev.lockstep.particles.plan.SimulationPlan;
import dev.lockstep.runtime.cuda.Gpu;

/**
 * Limits the size of launches, so that none trips a display watchdog. Batches are sized by how long the last one took,
 * but that is not enough: one step of a large scene can already be too long, and a batch can cost far more than the one
 * before it.
 *
 * @param instructions the approximate maximum of instructions that all the threads of a launch may run together
 */
record LaunchLimit(long instructions) {
    /**
     * One multiprocessor of an H100 runs this many instructions in about 0.15 s. That of a desktop GPU is a few times
     * slower.
     */
    private static final long MULTIPROCESSOR_INSTRUCTIONS = 1L << 34;

    /** A desktop GPU has few double-precision units, so each instruction of a step counts this many times. */
    private static final long SLOW_DOUBLES = 16;

    private static final int MOVE = 32;
    private static final int FORCE = 32;
    private static final int WALL = 128;
    private static final int DRAG = 256;
    private static final int RANDOM_FORCE = 256;
    private static final int BIRTH = 1024;

    /**
     * The worst-case cost of a ball's contacts. It rereads the whole list to find each next contact, and waits for
     * memory as it does.
     */
    private static final int MAX_CONTACT_COST = 64 * ContactSpring.MAX_CONTACTS * ContactSpring.MAX_CONTACTS;

    /**
     * Returns the limit for a GPU. One without a watchdog has none, because every launch ends with the GPU half idle.
     */
    static LaunchLimit of(Gpu gpu) {
        return new LaunchLimit(
                gpu.hasWatchdog() ? MULTIPROCESSOR_INSTRUCTIONS * gpu.multiprocessors() : Long.MAX_VALUE);
    }

    /**
     * Returns the maximum number of blocks in a launch of the step kernel, given the particles per block and the steps.
     */
    int steppingBlocks(SimulationPlan plan, int particles, int steps) {
        long step = MOVE + (long) WALL * plan.walls().size() + (plan.dragModel().isPresent() ? DRAG : 0);
        for (ForceTerm term : plan.terms()) {
            step += term instanceof Brownian ? RANDOM_FORCE : FORCE;
        }
        return blocks(particles * SLOW_DOUBLES * (BIRTH + step * steps));
    }

    int collidingBlocks(int particles) {
        return blocks((long) particles * MAX_CONTACT_COST);
    }

    private int blocks(long ofEach) {
        return Math.clamp(instructions / ofEach, 1, Integer.MAX_VALUE);
    }
}
