package dev.lockstep.life.engine.dense.cpu;

import dev.lockstep.life.engine.FastStepperContract;
import dev.lockstep.life.engine.InstructionSets;
import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.Stepper;
import dev.lockstep.life.kernel.cpu.InstructionSet;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.FieldSource;

/** Runs the contract in each instruction set. */
@ParameterizedClass(name = "{0}")
@FieldSource("dev.lockstep.life.engine.InstructionSets#CHOICES")
class DenseCpuStepperTest extends FastStepperContract {
    private final Optional<InstructionSet> forced;

    DenseCpuStepperTest(Optional<InstructionSet> forced) {
        this.forced = forced.map(InstructionSets::available);
    }

    @Override
    protected Stepper open(Job job) {
        return new DenseCpuStepper(job, forced);
    }
}
