package dev.lockstep.life.engine.dense.cpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.life.Box;
import dev.lockstep.life.Soup;
import dev.lockstep.life.engine.FastStepperContract;
import dev.lockstep.life.engine.InitialState;
import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.Jobs;
import dev.lockstep.life.engine.Stepper;
import dev.lockstep.life.kernel.cpu.InstructionSet;
import dev.lockstep.life.rule.RandomRules;
import dev.lockstep.life.rule.Topology;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.Sampled;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests boards of several cache blocks, and the vector kernels of every family of rules. */
class CacheBlocksTest {
    private static Stepper vectorised(Job job) {
        return new DenseCpuStepper(job, Optional.of(InstructionSet.best()));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "B3/S23:T12101,70",
                "B2/S:P12097,40",
                "B3/S23:K6100*,130",
                "B3/S23:T70,9001",
                "B2/S:P130,4200",
                "B3/S23:S900",
                "23/3/9:P3001,300"
            })
    @Sampled(oneIn = 3)
    void blocksJoinWithoutSeams(String rule) {
        Job job = Jobs.filled(rule, 4);
        Topology grid = job.topology();
        assertThat(CacheBlocking.of(grid.width(), grid.height(), job.transition(), 3)
                        .count())
                .isGreaterThan(1);
        FastStepperContract.compare(job, rule, CacheBlocksTest::vectorised, 18, 66);
    }

    @ParameterizedTest
    @EnumSource
    @Sampled(oneIn = 3)
    void vectorKernelsEqualTheReferenceInThisFamily(RandomRules.Family family) {
        String rule = RandomRules.of(family, new SplittableRandom(8)) + ":T300,20";
        FastStepperContract.compare(Jobs.filled(rule, 5), rule, CacheBlocksTest::vectorised, 5);
    }

    @Test
    void theThreadCountChangesNothing() {
        var start = new InitialState.Random(new Soup(2000, 1500, 0.4, 9));
        try (Stepper one = new DenseCpuStepper(Jobs.of("B3/S23:T2000,1500", start, 0, 1));
                Stepper seven = new DenseCpuStepper(Jobs.of("B3/S23:T2000,1500", start, 0, 7))) {
            one.advance(50, Monitor.NONE);
            seven.advance(50, Monitor.NONE);
            FastStepperContract.assertSame(seven, one, "seven threads");
        }
    }

    @Test
    void aPassThatIsCancelledBetweenBlocksChangesNothing() {
        Job job = Jobs.of("B3/S23:T2000,1500", new Soup(2000, 1500, 0.4, 9));
        var asked = new AtomicInteger();
        try (Stepper stopped = new DenseCpuStepper(job);
                Stepper untouched = new DenseCpuStepper(job)) {
            stopped.advance(50, new Monitor() {
                @Override
                public boolean cancelled() {
                    return asked.incrementAndGet() > 1;
                }
            });
            assertThat(stopped.generations()).isZero();
            FastStepperContract.assertSame(stopped, untouched, "cancelled");
        }
    }

    /** The glider starts past cell 2^32, and leaves by the bottom-right corner. */
    @Test
    void aBoardOfMoreThanFourBillionCellsWorks() {
        try (Stepper stepper =
                new DenseCpuStepper(Jobs.drawn("B3/S23:T66001,66001", 32998, 32998, ".o.", "..o", "ooo"))) {
            stepper.advance(16, Monitor.NONE);
            assertThat(stepper.summary().population()).isEqualTo(5);
            assertThat(stepper.summary().box()).contains(Box.of(-32999, -32999, 3, 3));
        }
    }
}
