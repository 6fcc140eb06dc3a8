package dev.lockstep.life.engine.hashlife.cpu;

import static java.math.BigInteger.ONE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.life.Soup;
import dev.lockstep.life.cells.Summary;
import dev.lockstep.life.engine.FastStepperContract;
import dev.lockstep.life.engine.InitialState;
import dev.lockstep.life.engine.InstructionSets;
import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.Jobs;
import dev.lockstep.life.engine.Stepper;
import dev.lockstep.life.engine.hashlife.HashLifeContract;
import dev.lockstep.life.engine.sparse.cpu.SparseCpuStepper;
import dev.lockstep.life.kernel.cpu.InstructionSet;
import dev.lockstep.life.kernel.cpu.WindowKernels;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.UnavailableException;
import java.math.BigInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs the contract on the CPU's HashLife, and tests its vector widths, its garbage collection and its memory limit. */
class HashLifeStepperTest extends HashLifeContract {
    @Override
    protected Stepper openOnPlane(Job job) {
        return new HashLifeStepper(job);
    }

    @ParameterizedTest
    @EnumSource
    void equalsTheReferenceInThisInstructionSet(InstructionSet set) {
        InstructionSets.available(set);
        for (String rule : new String[] {LIFE, "B013/S2", "345/2/4"}) {
            FastStepperContract.compare(
                    Jobs.patch(rule, 70, set.bits()),
                    rule,
                    job -> new HashLifeStepper(job, new WindowKernels(job.transition(), set)),
                    5,
                    70);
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
}
