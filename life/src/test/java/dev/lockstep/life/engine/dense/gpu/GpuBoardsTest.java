package dev.lockstep.life.engine.dense.gpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.life.Soup;
import dev.lockstep.life.engine.FastStepperContract;
import dev.lockstep.life.engine.InitialState;
import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.Jobs;
import dev.lockstep.life.engine.Stepper;
import dev.lockstep.life.engine.dense.cpu.DenseCpuStepper;
import dev.lockstep.life.rule.RandomRules;
import dev.lockstep.life.rule.RuleParser;
import dev.lockstep.life.rule.Topology;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.Needs;
import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.runtime.cuda.Gpu;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests the dense GPU engine in the shapes that it picks itself, on every family of rules and on very large boards. */
@Tag("gpu")
class GpuBoardsTest {
    private static Stepper open(Job job) {
        return new DenseGpuStepper(Needs.gpu(), job);
    }

    @ParameterizedTest
    @EnumSource
    void equalsTheReferenceOnEveryGridInThisFamily(RandomRules.Family family) {
        String rule = RandomRules.of(family, new SplittableRandom(21));
        for (String grid : FastStepperContract.GRIDS) {
            String placed = rule + ":" + grid.formatted(130, 70);
            FastStepperContract.compare(Jobs.filled(placed, 6), placed, GpuBoardsTest::open, 19);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"B/S", "B/S012345678", "23/3/256", "B36/S23History"})
    void equalsTheReferenceUnderThisRule(String rule) {
        FastStepperContract.compare(Jobs.filled(rule + ":T130,70", 6), rule, GpuBoardsTest::open, 19);
    }

    /**
     * The run is long enough to use CUDA graphs, and the wide board has warps that run on from one strip into the next.
     */
    @Tag("sanitizer")
    @ParameterizedTest
    @ValueSource(strings = {"B3/S23:T1000,1000", "B3/S23:K1000*,1000", "B3/S23:P300007,200", "B3/S23:T300007+1,200"})
    void equalsTheCpuOverManyPasses(String rule) {
        compareWithCpu(rule, 1101);
    }

    /** The run is long enough for the register tiles that the engine chooses, and for CUDA graphs of them. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "B3/S23:T4096,4096",
                "B36/S23:P2500,7001",
                "B03/S23:T999,1500",
                "345/2/4:T3000,2000",
                "LifeHistory:P700,500",
                "B2-a/S12:T33,50000",
                "23/3/256:T300,200",
                "B3/S23:T12000,9000"
            })
    void equalsTheCpuOnASmallBoard(String rule) {
        compareWithCpu(rule, 8001);
    }

    /** The first board has more than 2^32 cells. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "B3/S23:T70001,65599",
                "B3/S23:P40003,39999",
                "B3/S23:S33001",
                "B36/S23:C50000,30011",
                "345/2/4:K30000*+1,20001",
                "B03/S23:T16384,16384",
                "B3/S23:T3,3000017"
            })
    void equalsTheCpuOnALargeBoard(String rule) {
        compareWithCpu(rule, 27);
    }

    private static void compareWithCpu(String rule, int generations) {
        Topology grid = RuleParser.parse(rule).topology();
        var start = new InitialState.Random(new Soup(grid.width(), grid.height(), 0.375, 12));
        Job job = Jobs.of(rule, start, 0, Runtime.getRuntime().availableProcessors());
        try (Stepper gpu = open(job);
                Stepper cpu = new DenseCpuStepper(job)) {
            gpu.advance(generations, Monitor.NONE);
            cpu.advance(generations, Monitor.NONE);
            FastStepperContract.assertSame(gpu, cpu, rule);
            try (Stepper uploaded = open(job.from(new InitialState.Given(cpu.snapshot()), 0))) {
                assertThat(uploaded.summary()).isEqualTo(cpu.summary());
            }
        }
    }

    @Test
    void aBoardLargerThanTheGpuIsRefused() {
        Gpu gpu = Needs.gpu();
        assertThatThrownBy(() -> new DenseGpuStepper(gpu, Jobs.drawn("B3/S23:T9000000,9000000", 0, 0, "o")))
                .isInstanceOf(UnavailableException.class)
                .hasMessageContainingAll("needs 18.4 TiB of GPU memory", "is free", "use the CPU");
    }
}
