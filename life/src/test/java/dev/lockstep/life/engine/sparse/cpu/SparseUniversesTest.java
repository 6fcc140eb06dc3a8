package dev.lockstep.life.engine.sparse.cpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.life.Soup;
import dev.lockstep.life.cells.CellsBuilder;
import dev.lockstep.life.cells.Summary;
import dev.lockstep.life.engine.FastStepperContract;
import dev.lockstep.life.engine.InitialState;
import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.Jobs;
import dev.lockstep.life.engine.Stepper;
import dev.lockstep.life.engine.dense.cpu.DenseCpuStepper;
import dev.lockstep.life.engine.reference.ReferenceStepper;
import dev.lockstep.life.rule.RandomRules;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.Sampled;
import dev.lockstep.runtime.UnavailableException;
import java.math.BigInteger;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests what the contract does not cover: growth, sleep, tubes, threads and memory. */
class SparseUniversesTest {
    private static final String LIFE = "B3/S23";
    private static final String[] GLIDER = {".o.", "..o", "ooo"};

    /** A soup of this rule never settles and grows at the speed of light. */
    private static final String CHAOTIC = "B1357/S02468";

    @ParameterizedTest
    @EnumSource
    @Sampled(oneIn = 3)
    void equalsTheReferenceInThisFamily(RandomRules.Family family) {
        String rule = RandomRules.of(family, new SplittableRandom(31));
        for (String grid : List.of("", ":T0,45", ":T131,0", ":P45,0", ":P0,101")) {
            FastStepperContract.compare(Jobs.patch(rule + grid, 60, 2), rule + grid, SparseCpuStepper::new, 1, 50, 13);
        }
    }

    /** The widths lie around the halo, a tile, and a last tile that is shorter than the halo. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 7, 8, 9, 47, 48, 49, 55, 56, 57, 96, 103, 104, 105, 145})
    @Sampled(oneIn = 3)
    void equalsTheReferenceInATubeOrAStripThisWide(int length) {
        for (String grid : List.of("T%d,0", "T0,%d", "P%d,0", "P0,%d")) {
            String rule = CHAOTIC + ":" + grid.formatted(length);
            FastStepperContract.compare(Jobs.patch(rule, 30, length), rule, SparseCpuStepper::new, 3, 77);
        }
    }

    /** Gliders leave the soup, cross the seams, and run into what has fallen asleep. */
    @ParameterizedTest
    @FieldSource("dev.lockstep.life.engine.FastStepperContract#GRIDS")
    @Sampled(oneIn = 3)
    void wakesWhatSleepsOnThisGrid(String grid) {
        for (String rule : List.of(LIFE, "B36/S23", "B0123478/S01234678", "B02468/S1357", "B2/S34H")) {
            Job job = Jobs.patch(rule + ":" + grid.formatted(243, 198), 110, grid.hashCode());
            compareWithDense(job, rule + grid, 500, 1, 7, 900, 3, 1100);
        }
    }

    @Test
    void threadsShareALargeSoup() {
        compareWithDense(Jobs.of(LIFE + ":T1500,1400", new Soup(1100, 1000, 0.4, 9)), "soup", 5, 400, 195);
    }

    private static void compareWithDense(Job job, String name, int... steps) {
        try (Stepper sparse = new SparseCpuStepper(job);
                Stepper dense = new DenseCpuStepper(job)) {
            for (int step : steps) {
                sparse.advance(step, Monitor.NONE);
                dense.advance(step, Monitor.NONE);
                FastStepperContract.assertSame(sparse, dense, name);
            }
        }
    }

    @Test
    void aRunOnThreadsThatIsCancelledAtAnyMomentGoesOnToTheSameCells() {
        Job job = Jobs.of(LIFE + ":T1000,1000", new Soup(1000, 1000, 0.4, 3));
        try (Stepper stopped = new SparseCpuStepper(job);
                Stepper dense = new DenseCpuStepper(job)) {
            for (int polls = 1; stopped.generations() < 300; polls += 3) {
                stopped.advance(300 - stopped.generations(), Jobs.cancelledAfter(polls));
            }
            dense.advance(300, Monitor.NONE);
            FastStepperContract.assertSame(stopped, dense, "cancelled");
        }
    }

    /** The soup has about ten blocks of tiles, and each call is cancelled after one or two of them. */
    @Test
    void aPassThatIsCancelledAgainAndAgainStillEnds() {
        Job job = Jobs.of(LIFE + ":T1200,1200", new InitialState.Random(new Soup(1000, 1000, 0.4, 3)), 0, 1);
        try (Stepper stopped = new SparseCpuStepper(job);
                Stepper dense = new DenseCpuStepper(job)) {
            for (int call = 0; call < 100; call++) {
                stopped.advance(40 - stopped.generations(), Jobs.cancelledAfter(3));
            }
            dense.advance(40, Monitor.NONE);
            FastStepperContract.assertSame(stopped, dense, "cancelled");
        }
    }

    @Test
    void cancellingDoesNotWakeWhatSleeps() {
        var cells = new CellsBuilder();
        for (int i = 0; i < 400; i++) {
            cells.set(-100L * (1 + i / 4) + i % 2, i / 2 % 2, 1);
        }
        List.of(1, 5, 6, 7, 8).forEach(cell -> cells.set(cell % 3, cell / 3, 1));
        try (var stepper = new SparseCpuStepper(Jobs.of(LIFE, new InitialState.Given(cells.build()), 0, 1))) {
            stepper.advance(16, Monitor.NONE);
            for (int polls = 1; polls < 12; polls++) {
                stepper.advance(800, Jobs.cancelledAfter(polls));
                assertThat(stepper.activeCells()).isBetween(1L, 4L * Tile.SIDE * Tile.SIDE);
            }
        }
    }

    @Test
    void stillLifesAndBlinkersSleepEvenIfSteppedOneGenerationAtATime() {
        Job job = Jobs.drawn(LIFE, 0, 0, "oo.......ooo", "oo");
        try (var stepper = new SparseCpuStepper(job);
                Stepper reference = new ReferenceStepper(job)) {
            assertThat(stepper.activeCells()).isPositive();
            for (int i = 0; i < 9; i++) {
                stepper.advance(1, Monitor.NONE);
            }
            assertThat(stepper.activeCells()).isZero();
            stepper.advance(1L << 60, Monitor.NONE);
            reference.advance(1, Monitor.NONE);
            FastStepperContract.assertSame(stepper, reference, "asleep");
        }
    }

    @Test
    void aGliderRunsAMillionGenerationsInConstantMemory() {
        try (var stepper = new SparseCpuStepper(Jobs.capped(Jobs.drawn(LIFE, 0, 0, GLIDER), 8 << 10))) {
            Summary start = stepper.summary();
            stepper.advance(1_000_000, Monitor.NONE);
            BigInteger way = BigInteger.valueOf(250_000);
            assertThat(stepper.summary()).isEqualTo(start.translate(way, way));
            assertThat(stepper.heldCells()).isLessThanOrEqualTo(4 * Tile.SIDE * Tile.SIDE);
        }
    }

    @Test
    void aPatternThatOutgrowsTheCapStopsAtAWholeGeneration() {
        Job job = Jobs.patch(CHAOTIC, 20, 1);
        try (Stepper stepper = new SparseCpuStepper(Jobs.capped(job, 64 << 10));
                Stepper reference = new ReferenceStepper(job)) {
            assertThatThrownBy(() -> stepper.advance(1000, Monitor.NONE))
                    .isInstanceOf(UnavailableException.class)
                    .hasMessageContaining("64.0 KiB that the limit allows");
            assertThat(stepper.generations()).isBetween(64L, 999L);
            reference.advance(stepper.generations(), Monitor.NONE);
            FastStepperContract.assertSame(stepper, reference, "at the cap");
        }
    }

    @Test
    void aFirstStateWithTooManyTilesIsRefused() {
        Job shared = Jobs.of(LIFE, new InitialState.Given(Jobs.lattice(40)), 0, 1);
        Job soup = Jobs.of(LIFE + ":T0,0", new Soup(1 << 27, 1 << 27, 0.5, 1));
        for (Job job : List.of(shared, soup)) {
            assertThatThrownBy(() -> new SparseCpuStepper(job))
                    .isInstanceOf(UnavailableException.class)
                    .hasMessageContaining("needs more memory");
        }
        assertThatThrownBy(() -> new SparseCpuStepper(Jobs.of(LIFE, new InitialState.Given(Jobs.lattice(70)), 0, 1)))
                .hasMessageContaining("use the HashLife engine");
    }
}
