package dev.lockstep.life.engine;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.lockstep.life.kernel.cpu.InstructionSet;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The instruction sets that tests force on the CPU's engines. The JVM emulates a vector width that the CPU lacks. */
public final class InstructionSets {
    /** Each instruction set, and the empty choice, which leaves it to the engine. */
    public static final List<Optional<InstructionSet>> CHOICES = Stream.concat(
                    Stream.of(Optional.<InstructionSet>empty()),
                    Arrays.stream(InstructionSet.values()).map(Optional::of))
            .toList();

    private InstructionSets() {}

    /** Skips the test if this machine cannot run an instruction set. */
    public static InstructionSet available(InstructionSet set) {
        assumeTrue(set.isAvailable(), set + " is not available");
        return set;
    }
}
