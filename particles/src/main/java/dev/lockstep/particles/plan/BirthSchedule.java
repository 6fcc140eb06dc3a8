package dev.lockstep.particles.plan;

import dev.lockstep.particles.Emitter;
import dev.lockstep.particles.Particle;

/**
 * Says how many particles an emitter creates in each step. A birth falls in the step that contains its time. The count
 * depends only on the step number, so the host knows it ahead of any device. All times here are measured in steps, and
 * need not be whole.
 */
record BirthSchedule(double start, double stop, double period, long burst, double perStep) {
    /** Times that differ by this fraction are treated as equal, as 7 × 0.01 and 0.07 should be. */
    private static final double ROUNDING = 0x1p-49;

    /** The minimum time between bursts, which keeps their number finite. */
    private static final double MIN_PERIOD = 1.0 / Particle.MAX_IDS;

    static BirthSchedule of(Emitter emitter, double dt) {
        return new BirthSchedule(
                emitter.start() / dt,
                emitter.stop() / dt,
                Math.max(MIN_PERIOD, emitter.every() / dt),
                emitter.burst(),
                emitter.rate() * dt);
    }

    /** Returns the number of births in a step, where steps count from 0. The result is capped at the number of ids. */
    long births(long step) {
        double births = flowBefore(step + 1)
                - flowBefore(step)
                + (double) burst * (burstsBefore(step + 1) - burstsBefore(step));
        return (long) Math.min((double) Particle.MAX_IDS, births);
    }

    private double flowBefore(long step) {
        double end = Math.min((double) step, stop);
        return end <= start ? 0 : Math.floor((end - start + ROUNDING * end) * perStep);
    }

    private double burstsBefore(long step) {
        double end = Math.min((double) step, stop);
        double active = end - start - ROUNDING * end;
        return active <= 0 ? 0 : Math.max(1, Math.ceil(active / period));
    }
}
