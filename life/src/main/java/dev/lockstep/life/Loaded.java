package dev.lockstep.life;

import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.Stepper;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Profile.Phase;
import java.util.function.Function;

/**
 * An engine with a job loaded, and why it was chosen.
 *
 * @param opener loads a job into another engine of the same kind, on the same device
 */
record Loaded(Engine engine, Device device, String reason, Function<Job, Stepper> opener, Stepper stepper) {
    static Loaded open(Engine engine, Device device, String reason, Function<Job, Stepper> opener, Job job) {
        return new Loaded(engine, device, reason, opener, job.profile().get(Phase.UPLOAD, () -> opener.apply(job)));
    }

    String describe() {
        return "the " + engine + " engine on " + device;
    }
}
