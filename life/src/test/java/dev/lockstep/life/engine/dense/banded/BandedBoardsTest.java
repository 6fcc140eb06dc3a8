package dev.lockstep.life.engine.dense.banded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.life.Soup;
import dev.lockstep.life.engine.FastStepperContract;
import dev.lockstep.life.engine.GpuJobs;
import dev.lockstep.life.engine.InitialState;
import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.Jobs;
import dev.lockstep.life.engine.Stepper;
import dev.lockstep.life.engine.dense.gpu.DenseGpuStepper;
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

/**
 * Tests the banded engine on every family of rules, on boards large enough for copies to race with kernels, and at its
 * limits.
 */
@Tag("gpu")
class BandedBoardsTest {
    private static final long CAP = 40 << 20;

    private static Job soup(String rule) {
        Topology grid = RuleParser.parse(rule).topology();
        var start = new InitialState.Random(new Soup(grid.width(), grid.height(), 0.375, 12));
        return Jobs.of(rule, start, 0, Runtime.getRuntime().availableProcessors());
    }

    private static Stepper openWithShortWindows(Job job) {
        return open(job, 36);
    }

    private static Stepper open(Job job, int windowRows) {
        return new BandedStepper(
                Needs.gpu(),
                GpuJobs.capped(job, BandLayout.withWindow(job, windowRows).deviceBytes(windowRows)));
    }

    @ParameterizedTest
    @EnumSource
    void equalsTheReferenceOnEveryGridInThisFamily(RandomRules.Family family) {
        String rule = RandomRules.of(family, new SplittableRandom(21));
        for (String grid : FastStepperContract.GRIDS) {
            String placed = rule + ":" + grid.formatted(130, 70);
            FastStepperContract.compare(Jobs.filled(placed, 6), placed, BandedBoardsTest::openWithShortWindows, 19);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 4, 9})
    void equalsTheReferenceOnEveryGridWithWindowsOfSoFewRows(int windowRows) {
        for (String grid : FastStepperContract.GRIDS) {
            String rule = "B1357/S02468:" + grid.formatted(71, 66);
            FastStepperContract.compare(Jobs.filled(rule, 6), rule, job -> open(job, windowRows), 1, 11);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "B3/S23:T20001,19999",
                "B3/S23:P20003,19999",
                "B3/S23:T20000+7001,20000",
                "B3/S23:C1000,200001",
                "B3/S23:T20000,20000-7001",
                "B3/S23:K20000,20002*+1",
                "B3/S23:C20005,17001",
                "B3/S23:S15001",
                "345/2/4:K15000*+1,12001",
                "B03/S23:T16384,16384"
            })
    void equalsTheResidentEngineOnALargeBoard(String rule) {
        Gpu gpu = Needs.gpu();
        Job job = GpuJobs.capped(soup(rule), CAP);
        assertThat(DenseGpuStepper.fits(gpu, job)).isFalse();
        assertThat(DenseGpuStepper.fits(gpu, soup(rule))).isTrue();
        try (BandedStepper banded = new BandedStepper(gpu, job);
                Stepper resident = new DenseGpuStepper(gpu, soup(rule))) {
            assertThat(banded.bytes()).isLessThanOrEqualTo(CAP);
            for (int step : new int[] {1, 700}) {
                banded.advance(step, Monitor.NONE);
                resident.advance(step, Monitor.NONE);
            }
            FastStepperContract.assertSame(banded, resident, rule);
            try (Stepper uploaded = new BandedStepper(gpu, job.from(new InitialState.Given(resident.snapshot()), 0))) {
                assertThat(uploaded.summary()).isEqualTo(resident.summary());
            }
        }
    }

    @Test
    @Tag("sanitizer")
    void aRunThatIsCancelledAfterAnyBandShowsAWholeGeneration() {
        Job job = Jobs.filled("B3/S23:T90,70", 2);
        for (int bands = 1; bands < 10; bands++) {
            try (Stepper banded = openWithShortWindows(job);
                    Stepper resident = new DenseGpuStepper(Needs.gpu(), job)) {
                banded.advance(100, new StopAfter(bands));
                assertThat(banded.generations()).isBetween(1L, 99L);
                resident.advance(banded.generations(), Monitor.NONE);
                FastStepperContract.assertSame(banded, resident, "after " + bands + " bands");
                // Closing must be safe with a pass under way.
                banded.advance(100, new StopAfter(1));
            }
        }
    }

    private static final class StopAfter implements Monitor {
        private int reports;

        StopAfter(int reports) {
            this.reports = reports;
        }

        @Override
        public void progress(double share) {
            reports--;
        }

        @Override
        public boolean cancelled() {
            return reports <= 0;
        }
    }

    @Test
    void aBoardThatFitsNeitherWayIsRefused() {
        Gpu gpu = Needs.gpu();
        assertThatThrownBy(() -> new BandedStepper(gpu, GpuJobs.within(soup("B3/S23:P65536,65536"), 1 << 20, CAP)))
                .isInstanceOf(UnavailableException.class)
                .hasMessageContainingAll("needs 512.0 MiB of memory", "raise the memory limit");
        assertThatThrownBy(() -> new BandedStepper(gpu, GpuJobs.capped(soup("B3/S23:P9000000,100"), CAP)))
                .isInstanceOf(UnavailableException.class)
                .hasMessageContainingAll("thinnest band", "the limit is 40.0 MiB", "raise the GPU memory limit");
    }
}
