package dev.lockstep.life.engine.sparse.large;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.life.Soup;
import dev.lockstep.life.engine.FastStepperContract;
import dev.lockstep.life.engine.GpuJobs;
import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.Jobs;
import dev.lockstep.life.engine.RangeCountContract;
import dev.lockstep.life.engine.Stepper;
import dev.lockstep.life.engine.dense.cpu.DenseCpuStepper;
import dev.lockstep.life.rule.RandomCounts;
import dev.lockstep.life.rule.RandomCounts.Shape;
import dev.lockstep.life.rule.RangeCount;
import dev.lockstep.life.rule.Weights;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.UnavailableException;
import java.math.BigInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What large tiles must do on either device: grow, sleep, free their trail, and stop at a whole generation. */
abstract class LargeTileContract extends RangeCountContract {
    private static final String BOSCO = "R5,C2,S33-57,B34-45";

    @Override
    protected abstract LargeTileStepper open(Job job);

    @ParameterizedTest
    @ValueSource(strings = {"T0,0", "T0,23", "T23,0", "P0,23", "P23,0"})
    void growsWhereTheGridHasNoEnd(String grid) {
        for (Shape shape : new Shape[] {Shape.DIAMOND, Shape.TRIANGLE}) {
            RangeCount rule = RandomCounts.of(shape, 4, 7);
            Job job = Jobs.under(rule, Jobs.patch("//" + rule.states() + ":" + grid, 11, 1));
            FastStepperContract.compare(job, shape + " on " + grid, this::open, 1, 6);
        }
    }

    /** Most of such a soup dies or settles, and its spaceships cross tiles and edges. The last rule has two phases. */
    @ParameterizedTest
    @ValueSource(strings = {BOSCO + ":T1100,950", BOSCO + ":K1000*,410", "R2,C2,S0-5,B0-7:S1000"})
    void equalsADenseBoardWhileMostOfASoupSleeps(String rule) {
        Job job = Jobs.of(rule, new Soup(1000, 400, 0.5, 5));
        try (Stepper dense = new DenseCpuStepper(job);
                Stepper tiles = open(job)) {
            for (int step : new int[] {1, 2, 37, 61}) {
                dense.advance(step, Monitor.NONE);
                tiles.advance(step, Monitor.NONE);
                FastStepperContract.assertSame(tiles, dense, rule);
            }
            assertThat(dense.population()).isPositive();
        }
    }

    @Test
    void aCellThatJumpsFarLeavesNoTrailOfTiles() {
        var left = new Weights(60, (dx, dy) -> dx == -60 && dy == 0 ? 1 : 0);
        var jump = new RangeCount(left, 2, new RangeCount.Outcomes(sum -> sum == 1, _ -> false));
        try (LargeTileStepper tiles = open(Jobs.under(jump, Jobs.drawn("B3/S23", 0, 0, "o")))) {
            long oneTile = tiles.heldCells();
            tiles.advance(600, Monitor.NONE);
            assertThat(Jobs.list(tiles.snapshot())).containsExactly("36000,0=1");
            assertThat(tiles.heldCells()).isLessThanOrEqualTo(20 * oneTile);
        }
    }

    @Test
    void aPatternOfPeriodTwoSleepsThroughAnyNumberOfGenerations() {
        var life = new Weights(9, (dx, dy) -> Math.max(Math.abs(dx), Math.abs(dy)) == 1 ? 1 : 0);
        var rule = new RangeCount(life, 2, new RangeCount.Outcomes(sum -> sum == 3, sum -> sum == 2 || sum == 3));
        try (LargeTileStepper tiles = open(Jobs.under(rule, Jobs.drawn("B3/S23", 0, 0, "ooo")))) {
            tiles.advance((1L << 60) + 1, Monitor.NONE);
            assertThat(Jobs.list(tiles.snapshot())).containsExactlyInAnyOrder("1,-1=1", "1,0=1", "1,1=1");
            assertThat(tiles.activeCells()).isZero();
        }
    }

    @Test
    void aCancelledRunGoesOnToTheSameCells() {
        Job job = Jobs.of(BOSCO + ":T1000,1000", new Soup(1000, 1000, 0.5, 6));
        try (Stepper dense = new DenseCpuStepper(job);
                Stepper tiles = open(job)) {
            for (int polls = 1; tiles.generations() < 8; polls++) {
                tiles.advance(8 - tiles.generations(), Jobs.cancelledAfter(polls));
                dense.advance(tiles.generations() - dense.generations(), Monitor.NONE);
                FastStepperContract.assertSame(tiles, dense, polls + " polls");
            }
        }
    }

    @Test
    void aPatternThatOutgrowsTheLimitIsLeftAtAWholeGeneration() {
        Job job = GpuJobs.within(Jobs.drawn("R100,C2,S0-40400,B1-40400", 0, 0, "o"), 6 << 20, 160 << 20);
        try (Stepper tiles = open(job)) {
            assertThatThrownBy(() -> tiles.advance(1000, Monitor.NONE))
                    .isInstanceOf(UnavailableException.class)
                    .hasMessageContaining("limit");
            assertThat(tiles.generations()).isPositive();
            assertThat(tiles.population())
                    .isEqualTo(BigInteger.valueOf(200 * tiles.generations() + 1).pow(2));
        }
    }
}
