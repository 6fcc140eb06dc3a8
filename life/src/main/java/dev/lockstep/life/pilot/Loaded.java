package dev.lockstep.life.pilot;

import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.Stepper;
import dev.lockstep.life.engine.gpu.banded.BandedStepper;
import dev.lockstep.runtime.Profile.Phase;
import java.util.function.Function;

/**
 * An engine with a job loaded, and why it was chosen.
 *
 * @param opener loads a job into another engine of the same kind, on the same device
 */
public record Loaded(Choice choice, String reason, Function<Job, Stepper> opener, Stepper stepper) {
    static Loaded open(Choice choice, String reason, Job job) {
        choice.startDevice(job);
        Stepper stepper = job.profile().get(Phase.UPLOAD, () -> choice.open(job));
        String banded = stepper instanceof BandedStepper ? "; it streams through the GPU's memory in bands" : "";
        return new Loaded(choice, reason + banded, choice::open, stepper);
    }

    Loaded with(Stepper other) {
        return new Loaded(choice, reason, opener, other);
    }

    /** With one more reason, unless it has been given. */
    Loaded because(String other) {
        return reason.contains(other) ? this : new Loaded(choice, reason + "; " + other, opener, stepper);
    }
}
