package dev.lockstep.life.engine.sparse.cpu;

import dev.lockstep.life.engine.FastStepperContract;
import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.Stepper;
import dev.lockstep.life.engine.TransitionCases;
import dev.lockstep.life.kernel.cpu.WindowKernels;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs the contract at each vector width. The JVM emulates a width that the CPU lacks. 0 leaves the choice to the
 * engine.
 */
@ParameterizedClass(name = "{0} bits")
@ValueSource(ints = {0, 128, 256, 512})
class SparseCpuStepperTest extends FastStepperContract {
    private final int bits;

    SparseCpuStepperTest(int bits) {
        this.bits = bits;
    }

    @Test
    void growsOnThePlaneUnderEveryCaseOfTransition() {
        TransitionCases.compareOn("T0,0", 20, this::open, 1, 13);
    }

    @Override
    protected Stepper open(Job job) {
        return bits == 0
                ? new SparseCpuStepper(job)
                : new SparseCpuStepper(job, new WindowKernels(job.transition(), bits));
    }
}
