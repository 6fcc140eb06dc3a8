package dev.lockstep.life.engine.hashlife.gpu;

import static java.math.BigInteger.ONE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.life.Colouring;
import dev.lockstep.life.Soup;
import dev.lockstep.life.Viewport;
import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.Summary;
import dev.lockstep.life.engine.FastStepperContract;
import dev.lockstep.life.engine.GpuJobs;
import dev.lockstep.life.engine.InitialState;
import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.Jobs;
import dev.lockstep.life.engine.Stepper;
import dev.lockstep.life.engine.hashlife.HashLifeContract;
import dev.lockstep.life.engine.hashlife.cpu.HashLifeStepper;
import dev.lockstep.life.engine.sparse.cpu.SparseCpuStepper;
import dev.lockstep.life.raster.Canvas;
import dev.lockstep.life.raster.LiveStates;
import dev.lockstep.life.rule.RandomRules;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.Needs;
import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.GpuResources;
import java.math.BigInteger;
import java.util.SplittableRandom;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the contract on the GPU's HashLife, and tests its growth, its garbage collection and its memory limit. */
@Tag("gpu")
class GpuHashLifeStepperTest extends HashLifeContract {
    private long openBefore;

    @BeforeEach
    void countOpenObjects() {
        openBefore = Gpu.openObjects();
    }

    @AfterEach
    void nothingIsLeftOpen() {
        assertThat(Gpu.openObjects()).isEqualTo(openBefore);
    }

    @Override
    protected Stepper openOnPlane(Job job) {
        return new GpuHashLifeStepper(Needs.gpu(), job);
    }

    /** Opens a job with this much memory beyond what the driver is allowed. */
    private static GpuHashLifeStepper capped(Job job, int kibibytes) {
        return new GpuHashLifeStepper(Needs.gpu(), GpuJobs.capped(job, cap(kibibytes)));
    }

    private static long cap(int kibibytes) {
        return GpuResources.DRIVER_BYTES + ((long) kibibytes << 10);
    }

    /** The patch is wide enough that lists take both ways through the level above the windows. */
    @ParameterizedTest
    @EnumSource
    void equalsTheCpuForRandomRulesPatternsAndSteps(RandomRules.Family family) {
        var random = new SplittableRandom(family.name().hashCode());
        for (int round = 0; round < 2; round++) {
            String rule = RandomRules.of(family, random);
            Job job = Jobs.patch(rule, round == 0 ? random.nextInt(1, 100) : random.nextInt(1300, 1500), round);
            try (Stepper gpu = open(job);
                    Stepper cpu = new HashLifeStepper(job)) {
                for (int step = 0; step < 5; step++) {
                    int generations = random.nextInt(1 << random.nextInt(round == 0 ? 10 : 7));
                    gpu.advance(generations, Monitor.NONE);
                    cpu.advance(generations, Monitor.NONE);
                    FastStepperContract.assertSame(gpu, cpu, rule);
                }
            }
        }
    }

    @Test
    @Tag("sanitizer")
    void aGpuWithoutCooperativeLaunchesGivesTheSameCells() {
        FastStepperContract.compare(
                Jobs.patch(LIFE, 200, 1), LIFE, job -> new GpuHashLifeStepper(Needs.gpu(), job, false), 1, 100, 37);
    }

    @Tag("sanitizer")
    @ParameterizedTest
    @CsvSource({"B3/S23, 200, 1200", "B3/S23, 400, 2500", "B3/S23, 600, 4500", "LifeHistory, 300, 2500"})
    void aTinyCapGivesTheSameCells(String rule, int side, int kibibytes) {
        Job job = Jobs.of(rule + ":T0,0", new Soup(side, side, 0.4, 5));
        try (var gpu = capped(job, kibibytes);
                Stepper tiles = new SparseCpuStepper(job)) {
            gpu.advance(3001, Monitor.NONE);
            tiles.advance(3001, Monitor.NONE);
            FastStepperContract.assertSame(gpu, tiles, "capped");
            assertThat(gpu.bytes()).isLessThanOrEqualTo(cap(kibibytes));
            assertThat(gpu.collections()).isGreaterThan(3);
        }
    }

    /** Every multiprocessor of a large GPU takes part here, while the tables grow and are collected in the middle of steps. */
    @ParameterizedTest
    @CsvSource({"4000, 300", "9000, 1000"})
    void aLargeSoupGrowsTheTablesAndIsCollected(int side, int mebibytes) {
        Job job = Jobs.of(LIFE + ":T0,0", new Soup(side, side, 0.4, 6));
        try (var gpu = capped(job, mebibytes << 10);
                Stepper tiles = new SparseCpuStepper(job)) {
            long first = gpu.bytes();
            gpu.advance(5000, Monitor.NONE);
            tiles.advance(5000, Monitor.NONE);
            FastStepperContract.assertSame(gpu, tiles, "capped");
            assertThat(gpu.bytes()).isGreaterThan(first).isLessThanOrEqualTo(cap(mebibytes << 10));
            assertThat(gpu.collections()).isPositive();
        }
    }

    @Test
    @Tag("sanitizer")
    void aPatternThatCannotFitStopsAtAWholeGeneration() {
        Job job = Jobs.patch("B2/S", 20, 1);
        try (var gpu = capped(job, 1200);
                Stepper tiles = new SparseCpuStepper(job)) {
            assertThatThrownBy(() -> gpu.advance(100_000, Monitor.NONE))
                    .isInstanceOf(UnavailableException.class)
                    .hasMessageContaining("more GPU memory for the pattern than the 17.2 MiB that the limit allows");
            assertThat(gpu.generations()).isBetween(100L, 5000L);
            tiles.advance(gpu.generations(), Monitor.NONE);
            FastStepperContract.assertSame(gpu, tiles, "at the cap");
        }
        Job soup = Jobs.of(LIFE + ":T0,0", new Soup(4000, 4000, 0.5, 1));
        for (int kibibytes : new int[] {0, 1200}) {
            assertThatThrownBy(() -> capped(soup, kibibytes)).hasMessageContaining("raise the GPU memory limit");
        }
    }

    /** After an odd number of generations every result of a rule with two phases is in a memo. */
    @Test
    void memosSurviveCollections() {
        Job job = Jobs.patch("B0123478/S34678", 250, 2);
        try (var gpu = capped(job, 1200);
                Stepper tiles = new SparseCpuStepper(job)) {
            for (int generations : new int[] {1, 2000}) {
                gpu.advance(generations, Monitor.NONE);
                tiles.advance(generations, Monitor.NONE);
            }
            FastStepperContract.assertSame(gpu, tiles, "in the odd phase");
            assertThat(gpu.collections()).isPositive();
        }
    }

    @Test
    void aDeepTreeSurvivesCollections() {
        BigInteger distance = BigInteger.valueOf(3).pow(150);
        try (var gpu = capped(Jobs.drawn(LIFE, 5, -7, GLIDER), 1200)) {
            Summary start = gpu.summary();
            gpu.advance(distance.shiftLeft(2), Monitor.NONE);
            assertThat(gpu.summary()).isEqualTo(start.translate(distance, distance));
            assertThat(gpu.collections()).isPositive();
        }
    }

    /** The tiny tables make every launch short, so each poll falls in the middle of a step. */
    @Test
    void aStepThatIsCancelledBetweenCollectionsGoesOnToTheSameCells() {
        Job job = Jobs.of(LIFE + ":T0,0", new Soup(300, 300, 0.4, 8));
        try (var gpu = capped(job, 2500);
                Stepper tiles = new SparseCpuStepper(job)) {
            for (int polls = 1; gpu.generations() < 2000; polls++) {
                gpu.advance(2000 - gpu.generations(), Jobs.cancelledAfter(polls));
                tiles.advance(gpu.generations() - tiles.generations(), Monitor.NONE);
                FastStepperContract.assertSame(gpu, tiles, "cancelled");
            }
        }
    }

    /** A viewer cancels after every launch, and draws. Each step must still end, and may give way to a shorter one. */
    @Tag("sanitizer")
    @ParameterizedTest
    @ValueSource(ints = {2500, 9000, 1 << 20})
    void aStepThatIsCancelledAfterEveryLaunchGoesOnFromThere(int kibibytes) {
        Job job = Jobs.of(LIFE + ":T0,0", new Soup(300, 300, 0.4, 9));
        try (var gpu = capped(job, kibibytes);
                var canvas = new Canvas(2, LiveStates.ALL, job.workers());
                Stepper tiles = new SparseCpuStepper(job)) {
            canvas.setView(Viewport.of(-4, -4, 7, 8, 8), Colouring.PLAIN);
            for (int frame = 1; gpu.generations() < 1000; frame++) {
                assertThat(frame)
                        .as("frames up to generation %d", gpu.generations())
                        .isLessThan(10_000);
                gpu.advance(frame == 7 || frame == 40 ? 3 : 1000 - gpu.generations(), Jobs.cancelledAfter(1));
                gpu.draw(canvas);
                tiles.advance(gpu.generations() - tiles.generations(), Monitor.NONE);
                assertThat(gpu.summary()).isEqualTo(tiles.summary());
                // A snapshot overwrites the paused step, which must then begin again.
                if (frame % 5 == 0) {
                    FastStepperContract.assertSame(gpu, tiles, "cancelled");
                }
            }
        }
    }

    /** Blocks never change, and the lattice has one in each leaf. Levels 31 and 32 lie around what the GPU adds up. */
    @Tag("sanitizer")
    @ParameterizedTest
    @ValueSource(ints = {6, 30, 31, 32, 33, 70})
    void measuresATreeOfThisLevel(int level) {
        Cells lattice = Jobs.lattice(level).translate(BigInteger.valueOf(-77), ONE.shiftLeft(90));
        Summary expected = lattice.summary();
        assertThat(expected.population()).isEqualTo(ONE.shiftLeft(2 * (level - 6) + 2));
        try (var gpu = new GpuHashLifeStepper(Needs.gpu(), Jobs.of(LIFE, new InitialState.Given(lattice), 0, 1))) {
            assertThat(gpu.summary()).isEqualTo(expected);
            assertThat(gpu.occupiedCells()).isEqualTo(Math.pow(4, level));
            gpu.advance(21, Monitor.NONE);
            assertThat(gpu.summary()).isEqualTo(expected);
            assertThat(gpu.snapshot().summary()).isEqualTo(expected);
        }
    }

    @Test
    void anEmptyPatternStaysEmpty() {
        try (Stepper gpu = open(Jobs.of(LIFE, new InitialState.Given(Cells.EMPTY), 0, 1))) {
            gpu.advance(ONE.shiftLeft(500), Monitor.NONE);
            assertThat(gpu.elapsed()).isEqualTo(ONE.shiftLeft(500));
            assertThat(gpu.summary()).isEqualTo(Summary.EMPTY);
        }
    }
}
