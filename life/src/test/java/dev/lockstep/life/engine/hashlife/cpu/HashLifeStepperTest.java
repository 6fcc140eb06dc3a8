package dev.lockstep.life.engine.hashlife.cpu;

import static java.math.BigInteger.ONE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.life.Soup;
import dev.lockstep.life.cells.Summary;
import dev.lockstep.life.engine.FastStepperContract;
import dev.lockstep.life.engine.InitialState;
import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.Jobs;
import dev.lockstep.life.engine.Stepper;
import dev.lockstep.life.engine.StepperContract;
import dev.lockstep.life.engine.TransitionCases;
import dev.lockstep.life.engine.sparse.cpu.SparseCpuStepper;
import dev.lockstep.life.kernel.cpu.WindowKernels;
import dev.lockstep.life.rule.RandomRules;
import dev.lockstep.life.rule.Topology;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.UnavailableException;
import java.math.BigInteger;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the contract on HashLife, and tests its long steps, its garbage collection and its limits. */
class HashLifeStepperTest extends StepperContract {
    private static final String LIFE = "B3/S23";
    private static final String[] GLIDER = {".o.", "..o", "ooo"};

    /** Loads the contract's cells onto the unbounded plane, in place of their grid. */
    @Override
    protected Stepper open(Job job) {
        return new HashLifeStepper(new Job(
                job.transition(),
                Topology.UNBOUNDED,
                job.start(),
                job.phase(),
                job.budget(),
                job.workers(),
                job.profile()));
    }

    @Override
    protected boolean hasEdges() {
        return false;
    }

    @Test
    void equalsTheReferenceUnderEveryCaseOfTransition() {
        TransitionCases.compareOn("T0,0", 20, HashLifeStepper::new, 1, 19, 4);
    }

    /** A step of odd length changes the phase in which a B0 rule's next step starts. */
    @ParameterizedTest
    @EnumSource
    void equalsTheReferenceInThisFamily(RandomRules.Family family) {
        String rule = RandomRules.of(family, new SplittableRandom(41));
        FastStepperContract.compare(Jobs.patch(rule, 40, 3), rule, HashLifeStepper::new, 1, 49, 1, 64, 17);
    }

    @ParameterizedTest
    @ValueSource(ints = {64, 128, 256, 512})
    void equalsTheReferenceWithVectorsThisWide(int bits) {
        for (String rule : new String[] {LIFE, "B013/S2", "345/2/4"}) {
            FastStepperContract.compare(
                    Jobs.patch(rule, 70, bits),
                    rule,
                    job -> new HashLifeStepper(job, new WindowKernels(job.transition(), bits)),
                    5,
                    70);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {LIFE, "B0123478/S34678", "B026/S1", "LifeHistory"})
    void equalsTilesAfterStepsOfAnyLength(String rule) {
        var random = new SplittableRandom(rule.hashCode());
        Job job = Jobs.patch(rule, 50, 7);
        try (Stepper hashLife = new HashLifeStepper(job);
                Stepper tiles = new SparseCpuStepper(job)) {
            for (int step = 0; step < 16; step++) {
                int generations = random.nextInt(1 << random.nextInt(rule.startsWith("B026") ? 7 : 11));
                hashLife.advance(generations, Monitor.NONE);
                tiles.advance(generations, Monitor.NONE);
                FastStepperContract.assertSame(hashLife, tiles, rule);
            }
        }
    }

    @Test
    void aGliderGoesAQuarterOfAnyNumberOfGenerations() {
        BigInteger distance = BigInteger.valueOf(3).pow(600);
        try (Stepper stepper = new HashLifeStepper(Jobs.drawn(LIFE, 5, -7, GLIDER))) {
            Summary start = stepper.summary();
            stepper.advance(distance.shiftLeft(2), Monitor.NONE);
            assertThat(stepper.elapsed()).isEqualTo(distance.shiftLeft(2));
            assertThat(stepper.summary()).isEqualTo(start.translate(distance, distance));
        }
    }

    @Test
    void onlyNewSubproblemsAreCounted() {
        try (var stepper = new HashLifeStepper(Jobs.drawn(LIFE, 0, 0, "oo", "oo"))) {
            assertThat(stepper.subproblemsSolved()).isZero();
            stepper.advance(1, Monitor.NONE);
            long solved = stepper.subproblemsSolved();
            assertThat(solved).isPositive();
            stepper.advance(1, Monitor.NONE);
            assertThat(stepper.subproblemsSolved()).isEqualTo(solved);
        }
    }

    @Test
    void theLimitsAreRefusedAtAWholeGeneration() {
        try (Stepper stepper = new HashLifeStepper(Jobs.drawn(LIFE, 0, 0, GLIDER))) {
            Summary start = stepper.summary();
            assertThatThrownBy(() -> stepper.advance(ONE.shiftLeft(1021), Monitor.NONE))
                    .isInstanceOf(UnavailableException.class)
                    .hasMessageContaining("2^1020");
            assertThat(stepper.summary()).isEqualTo(start);
        }
        try (Stepper stepper = new HashLifeStepper(Jobs.of(LIFE, new InitialState.Given(Jobs.lattice(1024)), 0, 1))) {
            assertThatThrownBy(() -> stepper.advance(1, Monitor.NONE)).hasMessageContaining("2^1024 cells across");
            assertThat(stepper.generations()).isZero();
        }
    }

    /** Without a cap the run takes over 10 MiB, so each of these collects garbage many times. */
    @ParameterizedTest
    @CsvSource({"150, 1", "150, 4", "400, 3", "1500, 8"})
    void aTinyCapGivesTheSameCells(int kibibytes, int threads) {
        Job job = Jobs.of(LIFE + ":T0,0", new InitialState.Random(new Soup(200, 200, 0.4, 5)), 0, threads);
        try (var free = new HashLifeStepper(job);
                var capped = new HashLifeStepper(Jobs.capped(job, kibibytes << 10));
                Stepper tiles = new SparseCpuStepper(job)) {
            for (Stepper stepper : new Stepper[] {free, capped, tiles}) {
                stepper.advance(6001, Monitor.NONE);
            }
            FastStepperContract.assertSame(free, tiles, "free");
            FastStepperContract.assertSame(capped, tiles, "capped");
            assertThat(capped.bytes()).isLessThanOrEqualTo(kibibytes << 10);
            assertThat(free.bytes()).isGreaterThan(10 << 20);
        }
    }

    @Test
    void aPatternThatCannotFitStopsAtAWholeGeneration() {
        Job job = Jobs.patch("B2/S", 20, 1);
        try (var stepper = new HashLifeStepper(Jobs.capped(job, 200 << 10));
                Stepper tiles = new SparseCpuStepper(job)) {
            assertThatThrownBy(() -> stepper.advance(100_000, Monitor.NONE))
                    .isInstanceOf(UnavailableException.class)
                    .hasMessageContaining("200.0 KiB that the limit allows");
            assertThat(stepper.generations()).isBetween(100L, 5000L);
            tiles.advance(stepper.generations(), Monitor.NONE);
            FastStepperContract.assertSame(stepper, tiles, "at the cap");
        }
        Job soup = Jobs.of(LIFE + ":T0,0", new Soup(2000, 2000, 0.5, 1));
        for (int cap : new int[] {0, 200 << 10}) {
            assertThatThrownBy(() -> new HashLifeStepper(Jobs.capped(soup, cap)))
                    .hasMessageContaining("raise the memory limit");
        }
    }

    @Test
    void aRunThatTheCapWouldKeepFromEverEndingStops() {
        try (Stepper stepper = new HashLifeStepper(Jobs.capped(Jobs.drawn(LIFE, 0, 0, GLIDER), 20 << 10))) {
            Summary start = stepper.summary();
            assertThatThrownBy(() -> stepper.advance(ONE.shiftLeft(100), Monitor.NONE))
                    .hasMessageContaining("raise the memory limit");
            BigInteger distance = stepper.elapsed().shiftRight(2);
            assertThat(distance).isPositive();
            assertThat(stepper.summary()).isEqualTo(start.translate(distance, distance));
        }
    }

    @Test
    void aStepThatIsCancelledAtAnyMomentGoesOnToTheSameCells() {
        Job job = Jobs.of(LIFE + ":T0,0", new Soup(300, 300, 0.4, 8));
        try (Stepper stopped = new HashLifeStepper(job);
                Stepper tiles = new SparseCpuStepper(job)) {
            for (int polls = 1; stopped.generations() < 2000; polls++) {
                stopped.advance(2000 - stopped.generations(), Jobs.cancelledAfter(polls));
            }
            tiles.advance(2000, Monitor.NONE);
            FastStepperContract.assertSame(stopped, tiles, "cancelled");
        }
    }
}
