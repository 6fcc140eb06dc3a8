package dev.lockstep.life.engine.dense.cpu;

import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.RangeCountContract;
import dev.lockstep.life.engine.Stepper;
import dev.lockstep.life.kernel.cpu.InstructionSet;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs the contract on 64-bit words, and on the widest vectors, which the JVM emulates if the CPU lacks them. */
@ParameterizedClass(name = "{0}")
@EnumSource(names = {"WORDS", "VECTOR_512"})
class RangeBlockTest extends RangeCountContract {
    private final InstructionSet set;

    RangeBlockTest(InstructionSet set) {
        this.set = set;
    }

    @Override
    protected Stepper open(Job job) {
        return new DenseCpuStepper(job, Optional.of(set));
    }
}
