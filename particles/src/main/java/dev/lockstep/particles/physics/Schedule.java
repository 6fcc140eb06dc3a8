package dev.lockstep.particles.physics;

import dev.lockstep.particles.Emitter;
import dev.lockstep.particles.state.Columns;

/** When an emitter emits. Counts follow from the step's number alone, so the host knows them ahead of any device. */
record Schedule(long start, long length, long period, long burst, double perStep) {
    /** Keeps a product such as 100 × 0.07 from falling just short of a whole particle. */
    private static final double NUDGE = 1 + 0x1p-50;

    static Schedule of(Emitter emitter, double dt) {
        long start = Math.round(emitter.start() / dt);
        long length = Math.max(1, Math.round(emitter.stop() / dt) - start);
        long period = Math.max(1, Math.round(emitter.every() / dt));
        return new Schedule(start, length, period, emitter.burst(), emitter.rate() * dt * NUDGE);
    }

    /** The births in a step, counted from 0. More than there are ids count as that many. */
    long births(long step) {
        long active = step - start;
        if (active < 0 || active >= length) {
            return 0;
        }
        double flow = Math.floor((double) (active + 1) * perStep) - Math.floor((double) active * perStep);
        return (long) Math.min((double) Columns.MAX_IDS, flow + (double) (active % period == 0 ? burst : 0));
    }
}
