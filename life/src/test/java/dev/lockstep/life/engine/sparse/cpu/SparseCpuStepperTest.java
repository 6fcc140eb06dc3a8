package dev.lockstep.life.engine.sparse.cpu;

import dev.lockstep.life.engine.FastStepperContract;
import dev.lockstep.life.engine.InstructionSets;
import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.Stepper;
import dev.lockstep.life.engine.TransitionCases;
import dev.lockstep.life.kernel.cpu.InstructionSet;
import dev.lockstep.life.kernel.cpu.WindowKernels;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.FieldSource;

/** Runs the contract in each instruction set. */
@ParameterizedClass(name = "{0}")
@FieldSource("dev.lockstep.life.engine.InstructionSets#CHOICES")
class SparseCpuStepperTest extends FastStepperContract {
    private final Optional<InstructionSet> forced;

    SparseCpuStepperTest(Optional<InstructionSet> forced) {
        this.forced = forced.map(InstructionSets::available);
    }

    @Test
    void growsOnThePlaneUnderEveryCaseOfTransition() {
        TransitionCases.compareOn("T0,0", 20, this::open, 1, 13);
    }

    @Override
    protected Stepper open(Job job) {
        return forced.isEmpty()
                ? new SparseCpuStepper(job)
                : new SparseCpuStepper(job, new WindowKernels(job.transition(), forced.get()));
    }
}
