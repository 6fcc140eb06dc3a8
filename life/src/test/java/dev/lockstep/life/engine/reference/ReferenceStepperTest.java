package dev.lockstep.life.engine.reference;

import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.Stepper;
import dev.lockstep.life.engine.StepperContract;

/** Runs the contract on the reference engine. */
class ReferenceStepperTest extends StepperContract {
    @Override
    protected Stepper open(Job job) {
        return new ReferenceStepper(job);
    }
}
