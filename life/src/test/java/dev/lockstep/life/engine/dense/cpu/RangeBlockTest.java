package dev.lockstep.life.engine.dense.cpu;

import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.RangeCountContract;
import dev.lockstep.life.engine.Stepper;
import java.util.OptionalInt;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the contract on 64-bit words, and on the widest vectors, which the JVM emulates if the CPU lacks them. */
@ParameterizedClass(name = "{0} bits")
@ValueSource(ints = {64, 512})
class RangeBlockTest extends RangeCountContract {
    private final int bits;

    RangeBlockTest(int bits) {
        this.bits = bits;
    }

    @Override
    protected Stepper open(Job job) {
        return new DenseCpuStepper(job, OptionalInt.of(bits));
    }
}
