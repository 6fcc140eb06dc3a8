package dev.lockstep.life.engine.hashlife;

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
import dev.lockstep.life.rule.RandomRules;
import dev.lockstep.life.rule.Topology;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.Sampled;
import dev.lockstep.runtime.UnavailableException;
import java.math.BigInteger;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The tests that HashLife must pass on every device: long steps, steps of any length, its limits, and cancelling. */
public abstract class HashLifeContract extends StepperContract {
    protected static final String LIFE = "B3/S23";
    protected static final String[] GLIDER = {".o.", "..o", "ooo"};

    /** Loads a job on the unbounded plane. */
    protected abstract Stepper openOnPlane(Job job);

    /** Loads the contract's cells onto the unbounded plane, in place of their grid. */
    @Override
    protected final Stepper open(Job job) {
        return openOnPlane(new Job(
                job.transition(),
                Topology.UNBOUNDED,
                job.start(),
                job.phase(),
                job.budget(),
                job.workers(),
                job.profile()));
    }

    @Override
    protected final boolean hasEdges() {
        return false;
    }

    @Test
    @Tag("sanitizer")
    void equalsTheReferenceUnderEveryCaseOfTransition() {
        TransitionCases.compareOn("T0,0", 20, this::open, 1, 19, 4);
    }

    /** A step of odd length changes the phase in which a B0 rule's next step starts. */
    @ParameterizedTest
    @EnumSource
    @Tag("sanitizer")
    @Sampled(oneIn = 3)
    void equalsTheReferenceInThisFamily(RandomRules.Family family) {
        String rule = RandomRules.of(family, new SplittableRandom(41));
        FastStepperContract.compare(Jobs.patch(rule, 40, 3), rule, this::open, 1, 49, 1, 64, 17);
    }

    @ParameterizedTest
    @ValueSource(strings = {LIFE, "B0123478/S34678", "B026/S1", "LifeHistory"})
    void equalsTilesAfterStepsOfAnyLength(String rule) {
        var random = new SplittableRandom(rule.hashCode());
        Job job = Jobs.patch(rule, 50, 7);
        try (Stepper hashLife = open(job);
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
        try (Stepper stepper = open(Jobs.drawn(LIFE, 5, -7, GLIDER))) {
            Summary start = stepper.summary();
            stepper.advance(distance.shiftLeft(2), Monitor.NONE);
            assertThat(stepper.elapsed()).isEqualTo(distance.shiftLeft(2));
            assertThat(stepper.summary()).isEqualTo(start.translate(distance, distance));
        }
    }

    @Test
    void theLimitsAreRefusedAtAWholeGeneration() {
        try (Stepper stepper = open(Jobs.drawn(LIFE, 0, 0, GLIDER))) {
            Summary start = stepper.summary();
            assertThatThrownBy(() -> stepper.advance(ONE.shiftLeft(1021), Monitor.NONE))
                    .isInstanceOf(UnavailableException.class)
                    .hasMessageContaining("2^1020");
            assertThat(stepper.summary()).isEqualTo(start);
        }
        try (Stepper stepper = open(Jobs.of(LIFE, new InitialState.Given(Jobs.lattice(1024)), 0, 1))) {
            assertThatThrownBy(() -> stepper.advance(1, Monitor.NONE)).hasMessageContaining("2^1024 cells across");
            assertThat(stepper.generations()).isZero();
            // There is a block of four cells in each of (2^1018)^2 leaves.
            assertThat(stepper.summary().population()).isEqualTo(ONE.shiftLeft(2 * 1018 + 2));
        }
    }

    @Test
    void aStepThatIsCancelledAtAnyMomentGoesOnToTheSameCells() {
        Job job = Jobs.of(LIFE + ":T0,0", new Soup(300, 300, 0.4, 8));
        try (Stepper stopped = open(job);
                Stepper tiles = new SparseCpuStepper(job)) {
            for (int polls = 1; stopped.generations() < 2000; polls++) {
                stopped.advance(2000 - stopped.generations(), Jobs.cancelledAfter(polls));
            }
            tiles.advance(2000, Monitor.NONE);
            FastStepperContract.assertSame(stopped, tiles, "cancelled");
        }
    }
}
