package dev.lockstep.life.engine.sparse.gpu;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.life.Box;
import dev.lockstep.life.Soup;
import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.CellsBuilder;
import dev.lockstep.life.cells.Summary;
import dev.lockstep.life.engine.FastStepperContract;
import dev.lockstep.life.engine.GpuJobs;
import dev.lockstep.life.engine.InitialState;
import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.Jobs;
import dev.lockstep.life.engine.Stepper;
import dev.lockstep.life.engine.dense.gpu.DenseGpuStepper;
import dev.lockstep.life.engine.reference.ReferenceStepper;
import dev.lockstep.life.rule.RandomRules;
import dev.lockstep.life.rule.RuleParser;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.Needs;
import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.runtime.cuda.GpuResources;
import java.math.BigInteger;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Tests the sparse GPU engine with the tile size that it picks itself: every family of rules, sleep, memory and limits.
 */
@Tag("gpu")
class SparseGpuUniversesTest {
    private static final String LIFE = "B3/S23";
    private static final String[] GLIDER = {".o.", "..o", "ooo"};
    private static final TileShape TILE = TileShape.choose(1);

    @BeforeEach
    void needsAGpu() {
        Needs.gpu();
    }

    private static SparseGpuStepper open(Job job) {
        return new SparseGpuStepper(Needs.gpu(), job);
    }

    private static Job life(Cells cells) {
        return Jobs.of(LIFE, new InitialState.Given(cells), 0, 3);
    }

    private static void compare(Job job, String name, int... steps) {
        FastStepperContract.compare(job, name, SparseGpuUniversesTest::open, steps);
    }

    @ParameterizedTest
    @EnumSource
    void equalsTheReferenceInThisFamily(RandomRules.Family family) {
        String rule = RandomRules.of(family, new SplittableRandom(22));
        for (String grid : List.of("", ":T0,45", ":T131,70", ":P45,0")) {
            compare(GpuJobs.patch(rule + grid, 90, 6), rule + grid, 1, 79);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"B/S", "B/S012345678", "23/3/256"})
    void equalsTheReferenceUnderThisRule(String rule) {
        compare(GpuJobs.patch(rule, 90, 6), rule, 1, 79);
    }

    /** The dense board is so large that nothing reaches its edge, or is the same torus. */
    @ParameterizedTest
    @CsvSource({
        "'B3/S23:T0,0', 'B3/S23:T14000,14000', 8191, 5000",
        "'B3/S23:T4099,4101', 'B3/S23:T4099,4101', 4099, 30000",
        "'B2/S:T0,0', 'B2/S:T14000,14000', 50, 6000"
    })
    void equalsTheDenseEngineOnALongRun(String rule, String denseRule, int side, int generations) {
        var start = new InitialState.Random(new Soup(side, side, 0.375, 5));
        try (Stepper sparse = open(Jobs.of(rule, start, 0, 8));
                Stepper dense = new DenseGpuStepper(Needs.gpu(), Jobs.of(denseRule, start, 0, 8))) {
            sparse.advance(generations, Monitor.NONE);
            dense.advance(generations, Monitor.NONE);
            FastStepperContract.assertSame(sparse, dense, rule);
            try (Stepper uploaded = open(Jobs.of(rule, new InitialState.Given(dense.snapshot()), 0, 8))) {
                assertThat(uploaded.summary()).isEqualTo(dense.summary());
            }
        }
    }

    /** The rule has a long circuit, so that a few hundred megabytes of tiles are more than a launch takes. */
    @Test
    void equalsTheDenseEngineWhereAPassIsSeveralLaunches() {
        String rule = RandomRules.of(RandomRules.Family.MAP, new SplittableRandom(22));
        long perLaunch = PassKernel.tilesPerLaunch(
                Needs.gpu(), PassKernel.rule(RuleParser.parse(rule).transition()));
        int side = TILE.side() * (int) Math.sqrt(2.2 * perLaunch) + 5;
        Job job = Jobs.of(rule + ":T" + side + "," + side, new InitialState.Random(new Soup(side, side, 0.5, 5)), 0, 8);
        try (Stepper sparse = open(job);
                Stepper dense = new DenseGpuStepper(Needs.gpu(), job)) {
            sparse.advance(47, Monitor.NONE);
            dense.advance(47, Monitor.NONE);
            assertThat(sparse.summary()).isEqualTo(dense.summary());
            assertThat(dense.population()).isGreaterThan(BigInteger.valueOf(side));
        }
    }

    /** A block, a blinker, and a row of ten, which becomes a pentadecathlon. */
    @Test
    void stillLifesAndOscillatorsSleepForAnyNumberOfGenerations() {
        Job job = Jobs.drawn(LIFE, -20, -1, "oo.......ooo........oooooooooo", "oo");
        try (SparseGpuStepper stepper = open(job);
                Stepper reference = new ReferenceStepper(job)) {
            stepper.advance(90, Monitor.NONE);
            assertThat(stepper.activeCells()).isZero();
            stepper.advance(30_000_000_000_000_022L, Monitor.NONE);
            assertThat(stepper.generations()).isEqualTo(30_000_000_000_000_112L);
            reference.advance(112, Monitor.NONE);
            FastStepperContract.assertSame(stepper, reference, "oscillators");
        }
    }

    @Test
    void aGliderRunsAMillionGenerationsInConstantMemory() {
        Job job = Jobs.drawn(LIFE, 0, 0, GLIDER);
        try (SparseGpuStepper stepper = open(job)) {
            Summary start = stepper.summary();
            long bytes = stepper.bytes();
            stepper.advance(1_000_000, Monitor.NONE);
            BigInteger way = BigInteger.valueOf(250_000);
            assertThat(stepper.summary()).isEqualTo(start.translate(way, way));
            assertThat(stepper.bytes()).isEqualTo(bytes).isLessThan(GpuResources.DRIVER_BYTES + (2 << 20));
            assertThat(stepper.activeCells()).isBetween(1L, 4L * TILE.side() * TILE.side());
        }
    }

    @Test
    @Tag("sanitizer")
    void theSmallestPoolIsSweptAndUsedAgain() {
        compare(
                GpuJobs.capped(Jobs.drawn(LIFE, 0, 0, GLIDER), TilePool.bytes(TILE, TilePool.MIN_TILES)),
                "glider",
                9001);
    }

    /** 256 cells, each in the corner of a tile of its own, from where it grows into three more. */
    private static Job seeds() {
        var cells = new CellsBuilder();
        for (int i = 0; i < 256; i++) {
            cells.set(i % 16 * 1024L, i / 16 * 1024L, 1);
        }
        return Jobs.of("B1357/S02468", new InitialState.Given(cells.build()), 0, 8);
    }

    @Test
    @Tag("sanitizer")
    void thePoolGrowsWithThePattern() {
        try (SparseGpuStepper stepper = open(seeds());
                Stepper reference = new ReferenceStepper(seeds())) {
            long bytes = stepper.bytes();
            stepper.advance(31, Monitor.NONE);
            reference.advance(31, Monitor.NONE);
            assertThat(stepper.bytes()).isGreaterThan(bytes);
            FastStepperContract.assertSame(stepper, reference, "seeds");
        }
    }

    @Test
    void aPatternThatOutgrowsTheCapStopsAtAWholeGeneration() {
        long cap = TilePool.bytes(TILE, 20);
        Job job = GpuJobs.capped(GpuJobs.patch("B1357/S02468", 20, 1), cap);
        try (SparseGpuStepper stepper = open(job);
                Stepper reference = new ReferenceStepper(job)) {
            for (int attempt = 0; attempt < 2; attempt++) {
                assertThatThrownBy(() -> stepper.advance(1000, Monitor.NONE))
                        .isInstanceOf(UnavailableException.class)
                        .hasMessageContainingAll("need more than", "the limit is", "raise the GPU memory limit");
                assertThat(stepper.generations()).isBetween(100L, 999L);
                assertThat(stepper.bytes()).isLessThanOrEqualTo(cap);
                reference.advance(stepper.generations() - reference.generations(), Monitor.NONE);
                FastStepperContract.assertSame(stepper, reference, "at the cap");
            }
        }
    }

    @Test
    void scatteredSoupsFarFromTheOriginTakeMemoryOnlyForTheirTiles() {
        var random = new SplittableRandom(4);
        var builder = new CellsBuilder();
        for (int soup = 0; soup < 100; soup++) {
            long x = random.nextLong(1L << 36);
            long y = random.nextLong(1L << 36);
            for (int i = 0; i < 400; i++) {
                builder.set(x + i % 20, y + i / 20, random.nextInt(2));
            }
        }
        Job job = life(builder.build()
                .translate(ONE.shiftLeft(100).add(ONE), ONE.shiftLeft(90).negate()));
        compare(GpuJobs.capped(job, TilePool.bytes(TILE, 400)), "scattered", 100);
    }

    /** A block, and a glider that flies away from it. */
    private static Job apart(long distance) {
        var cells = new CellsBuilder();
        for (int i = 0; i < 9; i++) {
            cells.set(i % 2, i / 2 % 2, 1);
            cells.set(distance + i % 3, i / 3, GLIDER[i / 3].charAt(i % 3) == 'o' ? 1 : 0);
        }
        return life(cells.build());
    }

    @Test
    void aPatternAtTheEndOfTheCoordinatesStopsInsteadOfWrapping() {
        long span = TileLattice.MAX_TILES_ACROSS * TILE.side();
        assertThatThrownBy(() -> open(apart(span - 2)))
                .isInstanceOf(UnavailableException.class)
                .hasMessageContainingAll("too wide", "2^39");
        try (Stepper stepper = open(apart(span - 50));
                Stepper reference = new ReferenceStepper(apart(span - 50))) {
            assertThatThrownBy(() -> stepper.advance(1000, Monitor.NONE))
                    .isInstanceOf(UnavailableException.class)
                    .hasMessageContaining("moved too far");
            assertThat(stepper.generations()).isBetween(170L, 200L);
            reference.advance(stepper.generations(), Monitor.NONE);
            FastStepperContract.assertSame(stepper, reference, "at the end");
            assertThat(stepper.summary().box().map(Box::x)).contains(ZERO);
        }
    }

    @Test
    void aFirstStateWithTooManyTilesIsRefused() {
        Job shared = life(Jobs.lattice(27));
        Job soup = Jobs.of(LIFE + ":T0,0", new Soup(1 << 27, 1 << 27, 0.5, 1));
        for (Job job : List.of(shared, soup)) {
            assertThatThrownBy(() -> open(job))
                    .isInstanceOf(UnavailableException.class)
                    .hasMessageContainingAll("need 4.5 PiB of GPU memory", "is free", "use the CPU");
        }
    }
}
