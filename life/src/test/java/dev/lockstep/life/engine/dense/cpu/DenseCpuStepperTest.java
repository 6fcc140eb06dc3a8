package dev.lockstep.life.engine.dense.cpu;

import dev.lockstep.life.engine.FastStepperContract;
import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.Stepper;
import java.util.OptionalInt;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs the contract at each vector width. The JVM emulates a width that the CPU lacks. 0 leaves the choice to the
 * engine.
 */
@ParameterizedClass(name = "{0} bits")
@ValueSource(ints = {0, 64, 128, 256, 512})
class DenseCpuStepperTest extends FastStepperContract {
    private final OptionalInt bits;

    DenseCpuStepperTest(int bits) {
        this.bits = bits == 0 ? OptionalInt.empty() : OptionalInt.of(bits);
    }

    @Override
    protected Stepper open(Job job) {
        return new DenseCpuStepper(job, bits);
    }
}
