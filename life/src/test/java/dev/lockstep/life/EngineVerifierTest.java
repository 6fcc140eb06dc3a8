package dev.lockstep.life;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.Jobs;
import dev.lockstep.life.engine.Stepper;
import dev.lockstep.life.engine.auto.EngineChoice;
import dev.lockstep.life.engine.auto.LoadedEngine;
import dev.lockstep.life.engine.dense.cpu.DenseCpuStepper;
import dev.lockstep.life.engine.reference.ReferenceStepper;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.MismatchException;
import dev.lockstep.runtime.Monitor;
import java.math.BigInteger;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** Checks that a deliberately faulty engine is caught, at the right generation and cell. */
class EngineVerifierTest {
    private static Job glider(String rule) {
        return Jobs.drawn(rule, 0, 0, ".o.", "..o", "ooo");
    }

    private static LoadedEngine load(Engine engine, Function<Job, Stepper> opener, Job job) {
        return new LoadedEngine(new EngineChoice(engine, Device.CPU), "", opener, opener.apply(job));
    }

    /**
     * The faulty engine has dead edges. The glider's lowest row is y = 2 at first, and moves down in generations 1, 5,
     * 9 and so on, so it leaves the last row, y = 9, in generation 29: one cell, at x = 1 + 7.
     */
    @Test
    void namesTheFirstGenerationAndCellAtWhichTwoEnginesDiffer() {
        Job job = glider("B3/S23:T40,20");
        var faulty = load(Engine.DENSE, _ -> new DenseCpuStepper(glider("B3/S23:P40,20")), job);
        var correct = load(Engine.REFERENCE, ReferenceStepper::new, job);
        try (var first = faulty.stepper();
                var verifier = new EngineVerifier(job, BigInteger.valueOf(1000), faulty, correct)) {
            first.advance(10, Monitor.NONE);
            assertThat(verifier.check(10, Monitor.NONE)).isTrue();
            assertThat(verifier.describe(10)).isEqualTo("verified by the reference engine on cpu");
            assertThat(verifier.describe(100)).endsWith("only up to generation 1010");
            first.advance(90, Monitor.NONE);
            assertThatThrownBy(() -> verifier.check(100, Monitor.NONE))
                    .isInstanceOf(MismatchException.class)
                    .hasMessage(
                            "the dense engine on cpu and the reference engine on cpu first differ at generation 1029:"
                                    + " cell (8, -10) is in state 0 in the first and 1 in the second");
        }
    }
}
