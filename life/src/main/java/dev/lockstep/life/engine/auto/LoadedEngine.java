package dev.lockstep.life.engine.auto;

import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.Stepper;
import dev.lockstep.life.engine.dense.banded.BandedStepper;
import dev.lockstep.runtime.Profile.Phase;
import java.util.function.Function;

/**
 * An engine with a job loaded, and why it was chosen.
 *
 * @param opener loads a job into another engine of the same kind, on the same device
 */
public record LoadedEngine(EngineChoice choice, String reason, Function<Job, Stepper> opener, Stepper stepper) {
    static LoadedEngine open(EngineChoice choice, String reason, Job job) {
        choice.startDevice(job);
        Stepper stepper = job.profile().get(Phase.UPLOAD, () -> choice.open(job));
        String banded = stepper instanceof BandedStepper ? "; it streams through the GPU's memory in bands" : "";
        return new LoadedEngine(choice, reason + banded, choice::open, stepper);
    }

    LoadedEngine with(Stepper other) {
        return new LoadedEngine(choice, reason, opener, other);
    }

    /** Returns a copy with a further reason, unless that one has been given already. */
    LoadedEngine because(String other) {
        return reason.contains(other) ? this : new LoadedEngine(choice, reason + "; " + other, opener, stepper);
    }
}
