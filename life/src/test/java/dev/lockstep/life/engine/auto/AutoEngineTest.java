package dev.lockstep.life.engine.auto;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.life.Engine;
import dev.lockstep.life.RuleException;
import dev.lockstep.life.Soup;
import dev.lockstep.life.cells.CellsBuilder;
import dev.lockstep.life.cells.Summary;
import dev.lockstep.life.engine.FastStepperContract;
import dev.lockstep.life.engine.InitialState;
import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.Jobs;
import dev.lockstep.life.engine.Stepper;
import dev.lockstep.life.engine.sparse.large.LargeTileStepper;
import dev.lockstep.life.rule.TestRules;
import dev.lockstep.life.rule.Transition;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.Needs;
import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.runtime.cuda.GpuResources;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Tests the choice of engines and the moves between them. The clock here ticks whenever it is read, so the choices do
 * not depend on how fast the machine is.
 */
class AutoEngineTest {
    private static final String LIFE = "B3/S23";
    private static final String[] GLIDER = {".o.", "..o", "ooo"};
    private static final EngineRequest ANY_ON_CPU = new EngineRequest(Engine.AUTO, Device.CPU);

    private static final EngineChoice HASHLIFE_ON_GPU = EngineChoice.HASHLIFE.on(Device.GPU);

    private static AutoEngine open(Job job, EngineRequest request, double tick) {
        var ticks = new AtomicLong();
        LoadedEngine first = new EngineChooser(job, request).open();
        return new AutoEngine(job, request, first, BigInteger.ZERO, () -> tick * (double) ticks.incrementAndGet());
    }

    /** Returns the engines that were used, in order. */
    private static List<EngineChoice> advance(AutoEngine autoEngine, BigInteger generations) {
        var used = new ArrayList<>(List.of(autoEngine.choice()));
        autoEngine.advance(generations, new Monitor() {
            @Override
            public void progress(double share) {
                assertThat(share).isBetween(0.0, 1.0 + 1e-9);
                if (!used.getLast().equals(autoEngine.choice())) {
                    used.add(autoEngine.choice());
                }
            }
        });
        return used;
    }

    private static List<EngineChoice> compare(
            Job job, EngineRequest request, double tick, long generations, EngineChoice trusted) {
        try (AutoEngine autoEngine = open(job, request, tick);
                Stepper fixed = trusted.open(job)) {
            List<EngineChoice> used = advance(autoEngine, BigInteger.valueOf(generations));
            fixed.advance(generations, Monitor.NONE);
            assertThat(autoEngine.elapsed()).isEqualTo(generations);
            FastStepperContract.assertSame(autoEngine.stepper(), fixed, used.toString());
            return used;
        }
    }

    @Test
    void aShortRunStaysOnTilesAndALongOneMovesToHashLife() {
        Job job = Jobs.patch(LIFE, 30, 1);
        assertThat(compare(job, ANY_ON_CPU, 1e-6, 500, EngineChoice.HASHLIFE)).containsExactly(EngineChoice.SPARSE);
        assertThat(compare(job, ANY_ON_CPU, 1e-6, 1L << 50, EngineChoice.HASHLIFE))
                .containsExactly(EngineChoice.SPARSE, EngineChoice.HASHLIFE);
    }

    @Test
    void aSmallPatternStartsInHashLifeIfALongRunIsPlanned() {
        Job job = Jobs.patch(LIFE, 30, 1);
        assertThat(compare(Jobs.planned(job, 5000), ANY_ON_CPU, 1e-9, 5000, EngineChoice.SPARSE))
                .containsExactly(EngineChoice.HASHLIFE);
    }

    @Test
    void aTreeThatIsMostlySharedStartsInHashLife() {
        Job job = Jobs.of(LIFE, new InitialState.Given(Jobs.lattice(12)), 0, 1);
        assertThat(compare(job, ANY_ON_CPU, 1e-6, 3, EngineChoice.SPARSE)).containsExactly(EngineChoice.HASHLIFE);
    }

    /** Gliders that are far apart fill many leaves, each very thinly, as the streams of a built pattern do. */
    private static Job gliders(int across) {
        var random = new SplittableRandom(across);
        var cells = new CellsBuilder();
        for (int i = 0; i < across * across; i++) {
            int x = i % across * 64 + random.nextInt(56);
            int y = i / across * 64 + random.nextInt(56);
            for (int cell = 0; cell < 9; cell++) {
                cells.set(x + cell % 3, y + cell / 3, GLIDER[cell / 3].charAt(cell % 3) == 'o' ? 1 : 0);
            }
        }
        return Jobs.of(LIFE, new InitialState.Given(cells.build()), 0, 2);
    }

    private static EngineChoice firstChoice(Job job, EngineRequest request) {
        try (AutoEngine autoEngine = open(job, request, 1e-9)) {
            return autoEngine.choice();
        }
    }

    @Test
    void aLongRunOfALargeThinPatternStartsInHashLifeAndOneOfADensePatternOnTiles() {
        assertThat(firstChoice(Jobs.planned(gliders(40), 2000), ANY_ON_CPU)).isEqualTo(EngineChoice.HASHLIFE);
        assertThat(firstChoice(Jobs.planned(gliders(40), 100), ANY_ON_CPU)).isEqualTo(EngineChoice.SPARSE);
        assertThat(firstChoice(Jobs.planned(Jobs.patch(LIFE, 1000, 1), 2000), ANY_ON_CPU))
                .isEqualTo(EngineChoice.SPARSE);
    }

    @Test
    @Tag("gpu")
    void hashLifeStartsOnAGpuOnlyWithManyDistinctLeaves() {
        Needs.gpu();
        var any = new EngineRequest(Engine.AUTO, Device.AUTO);
        assertThat(firstChoice(Jobs.planned(gliders(130), 1e6), any)).isEqualTo(HASHLIFE_ON_GPU);
        assertThat(firstChoice(Jobs.planned(gliders(40), 1e6), any)).isEqualTo(EngineChoice.HASHLIFE);
    }

    /** The rule has two phases, so a move must also hand over which one is next. */
    @Test
    @Tag("gpu")
    void chaosMovesFromTheCpuToHashLifeOnAGpuAndThenToItsTiles() {
        Needs.gpu();
        Job job = Jobs.planned(Jobs.patch("B026/S1", 300, 1), 1e6);
        assertThat(compare(
                        job,
                        new EngineRequest(Engine.AUTO, Device.AUTO),
                        0.05,
                        6001,
                        EngineChoice.SPARSE.on(Device.GPU)))
                .containsSubsequence(HASHLIFE_ON_GPU, EngineChoice.SPARSE.on(Device.GPU));
    }

    @Test
    @Tag("gpu")
    void aTreeThatOutgrowsTheGpuGoesOnWithTheCpuUnlessTheGpuWasAskedFor() {
        Needs.gpu();
        var budget = new Job.Budget(Long.MAX_VALUE, GpuResources.DRIVER_BYTES + (1200 << 10), 0, 0);
        Job job = Jobs.with(Jobs.patch("B2/S", 20, 1), budget);
        for (boolean mayUseCpu : new boolean[] {true, false}) {
            try (AutoEngine autoEngine = open(job, new EngineRequest(Engine.HASHLIFE, Device.GPU, mayUseCpu), 1e-9);
                    Stepper tiles = EngineChoice.SPARSE.open(job)) {
                if (mayUseCpu) {
                    assertThat(advance(autoEngine, BigInteger.valueOf(1500)))
                            .containsExactly(HASHLIFE_ON_GPU, EngineChoice.HASHLIFE);
                    assertThat(autoEngine.elapsed()).isEqualTo(1500);
                } else {
                    assertThatThrownBy(() -> advance(autoEngine, BigInteger.valueOf(1500)))
                            .hasMessageContaining("raise the GPU memory limit");
                }
                assertThat(autoEngine.elapsed()).isPositive();
                tiles.advance(autoEngine.elapsed(), Monitor.NONE);
                FastStepperContract.assertSame(autoEngine.stepper(), tiles, "kept");
            }
        }
    }

    /** The rule has two phases, so a move must also hand over which one is next. */
    @Test
    void chaosComesBackFromHashLifeToTiles() {
        Job job = Jobs.of("B02468/S1357:T0,0", new InitialState.Random(new Soup(900, 900, 0.5, 1)), 1, 1);
        try (AutoEngine autoEngine = open(Jobs.planned(job, 1e6), ANY_ON_CPU, 0.01);
                Stepper fixed = EngineChoice.SPARSE.open(job)) {
            var used = new ArrayList<EngineChoice>();
            for (int step = 0; step < 3; step++) {
                used.addAll(advance(autoEngine, BigInteger.valueOf(151)));
            }
            assertThat(used).containsSubsequence(EngineChoice.HASHLIFE, EngineChoice.SPARSE);
            assertThat(autoEngine.reason()).contains("took over from the ");
            fixed.advance(3 * 151, Monitor.NONE);
            FastStepperContract.assertSame(autoEngine.stepper(), fixed, used.toString());
        }
    }

    @Test
    void aPatternThatFillsItsGridMovesToABoard() {
        Job job = Jobs.patch("B2/S:T1000,1000", 20, 1);
        assertThat(compare(job, ANY_ON_CPU, 0.01, 40_000, EngineChoice.DENSE))
                .startsWith(EngineChoice.SPARSE, EngineChoice.DENSE);
    }

    @Test
    void aBoardThatHasSettledMovesToTiles() {
        Job job = Jobs.of("B3/S23:P1024,1024", new Soup(1024, 1024, 0.04, 1));
        assertThat(compare(Jobs.planned(job, 1e6), ANY_ON_CPU, 0.01, 40_001, EngineChoice.DENSE))
                .containsExactly(EngineChoice.DENSE, EngineChoice.SPARSE);
    }

    @Test
    void anEngineThatWasAskedForIsKept() {
        Job job = Jobs.patch("B2/S:T1000,1000", 20, 1);
        assertThat(compare(job, new EngineRequest(Engine.SPARSE, Device.CPU), 0.01, 900, EngineChoice.DENSE))
                .containsExactly(EngineChoice.SPARSE);
    }

    /** A glider is home after four times the least common multiple of the sides. */
    @Test
    void aGridThatRepeatsRunsAnyNumberOfGenerations() {
        Job job = Jobs.drawn(LIFE + ":T23,37", 0, 0, GLIDER);
        BigInteger far = BigInteger.TEN.pow(100).add(BigInteger.ONE);
        try (AutoEngine autoEngine = open(job, ANY_ON_CPU, 1e-6);
                Stepper reference = EngineChoice.REFERENCE.open(job)) {
            advance(autoEngine, far);
            advance(autoEngine, far);
            reference.advance(far.shiftLeft(1).mod(BigInteger.valueOf(4 * 23 * 37)), Monitor.NONE);
            assertThat(autoEngine.elapsed()).isEqualTo(far.shiftLeft(1));
            FastStepperContract.assertSame(autoEngine.stepper(), reference, "far");
            assertThat(autoEngine.reason()).contains("whole periods were skipped");
        }
    }

    /** A glider moves one cell on each axis in four generations, so after a multiple of 200 it is back in its row. */
    @ParameterizedTest
    @ValueSource(strings = {"T0,50", "T50,0"})
    void aGliderInATubeRunsAnyNumberOfGenerations(String grid) {
        Job job = Jobs.drawn(LIFE + ":" + grid, 0, 0, GLIDER);
        BigInteger far = BigInteger.TEN.pow(40);
        BigInteger way = far.divide(BigInteger.valueOf(4));
        try (AutoEngine autoEngine = open(job, ANY_ON_CPU, 1e-6);
                Stepper reference = EngineChoice.REFERENCE.open(job)) {
            advance(autoEngine, far.add(BigInteger.valueOf(77)));
            advance(autoEngine, BigInteger.valueOf(1000));
            reference.advance(1077, Monitor.NONE);
            boolean acrossIsEndless = job.topology().width() == 0;
            assertThat(autoEngine.stepper().summary())
                    .isEqualTo(reference
                            .summary()
                            .translate(
                                    acrossIsEndless ? way : BigInteger.ZERO, acrossIsEndless ? BigInteger.ZERO : way));
        }
    }

    /** The population repeats, and so does each part, but the whole never comes back. */
    @Test
    void aGliderThatLeavesABlockBehindInATubeIsNotSkipped() {
        Job job = Jobs.drawn(LIFE + ":T0,50", 0, 0, "oo.......o.", "oo........o", "........ooo");
        Job planned = Jobs.with(job, new Job.Budget(Long.MAX_VALUE, Long.MAX_VALUE, 0, 1e30));
        assertThat(compare(planned, ANY_ON_CPU, 1e-6, 20_000, EngineChoice.SPARSE))
                .containsExactly(EngineChoice.SPARSE);
    }

    @Test
    void anOscillatorOnThePlaneRunsAnyNumberOfGenerationsEvenWithNoRoomForHashLife() {
        try (AutoEngine autoEngine = open(Jobs.capped(Jobs.drawn(LIFE, 0, 0, "ooo"), 10 << 10), ANY_ON_CPU, 1e-6)) {
            advance(autoEngine, BigInteger.ONE.shiftLeft(100).add(BigInteger.ONE));
            assertThat(Jobs.list(autoEngine.stepper().snapshot())).containsOnly("1,-1=1", "1,0=1", "1,1=1");
        }
    }

    /** HashLife on a GPU is refused too, whether for lack of a GPU or of the host memory that it needs. */
    @ParameterizedTest
    @ValueSource(doubles = {0, 1e30})
    void anOscillatorWithNoRoomForHashLifeHasItsPeriodsSkippedOnAnyDevice(double planned) {
        Job job = Jobs.with(Jobs.drawn(LIFE, 0, 0, "ooo"), new Job.Budget(10 << 10, Long.MAX_VALUE, 0, planned));
        try (AutoEngine autoEngine = open(job, new EngineRequest(Engine.AUTO, Device.AUTO), 1e-6)) {
            autoEngine.advance(BigInteger.TEN.pow(30).add(BigInteger.ONE), Jobs.cancelledAfter(1_000_000));
            assertThat(autoEngine.elapsed()).isEqualTo(BigInteger.TEN.pow(30).add(BigInteger.ONE));
            assertThat(Jobs.list(autoEngine.stepper().snapshot())).containsOnly("1,-1=1", "1,0=1", "1,1=1");
        }
    }

    /** The cap has room for the soup as tiles and at first as a tree, but not for HashLife's steps. */
    @Test
    @Tag("gpu")
    void aTrialOfHashLifeThatRunsOutOfMemoryGoesBackToTheGpusTiles() {
        Needs.gpu();
        Job soup = Jobs.of(LIFE + ":T0,0", new Soup(1800, 1800, 0.5, 783202682158573L));
        Job job = Jobs.with(soup, new Job.Budget(Long.MAX_VALUE, 18 << 20, 0, 4e6));
        EngineChoice gpuTiles = EngineChoice.SPARSE.on(Device.GPU);
        try (AutoEngine autoEngine = open(job, new EngineRequest(Engine.AUTO, Device.GPU), 1e-9);
                Stepper tiles = EngineChoice.SPARSE.open(job)) {
            advance(autoEngine, BigInteger.valueOf(900));
            tiles.advance(900, Monitor.NONE);
            assertThat(autoEngine.choice()).isEqualTo(gpuTiles);
            assertThat(autoEngine.reason()).contains("took over from the hashlife engine on gpu");
            FastStepperContract.assertSame(autoEngine.stepper(), tiles, "back on tiles");
        }
    }

    @Test
    void aGliderCrossesTheSeamOfAGridTooLargeForABoard() {
        Job job = Jobs.drawn(LIFE + ":T2000000000,2000000000", 999_999_990, 999_999_990, GLIDER);
        try (AutoEngine autoEngine = open(job, ANY_ON_CPU, 1e-6)) {
            Summary start = autoEngine.stepper().summary();
            advance(autoEngine, BigInteger.valueOf(400));
            BigInteger way = BigInteger.valueOf(100 - 2_000_000_000);
            assertThat(autoEngine.stepper().summary()).isEqualTo(start.translate(way, way));
        }
    }

    /** The rule copies its first cells over and over, which HashLife stores once. */
    @Test
    void tilesThatOutgrowTheCapMoveToHashLife() {
        Job job = Jobs.capped(Jobs.patch("B1357/S1357", 5, 1), 300 << 10);
        assertThat(compare(job, ANY_ON_CPU, 1e-9, 1000, EngineChoice.HASHLIFE))
                .containsExactly(EngineChoice.SPARSE, EngineChoice.HASHLIFE);
    }

    @Test
    void cellsThatFitNoEngineAreKept() {
        Job free = Jobs.patch("B2/S", 20, 1);
        try (AutoEngine autoEngine = open(Jobs.capped(free, 100 << 10), ANY_ON_CPU, 1e-9);
                Stepper tiles = EngineChoice.SPARSE.open(free)) {
            for (int attempt = 0; attempt < 2; attempt++) {
                assertThatThrownBy(() -> advance(autoEngine, BigInteger.valueOf(5000)))
                        .isInstanceOf(UnavailableException.class)
                        .hasMessageContaining("raise the memory limit");
                assertThat(autoEngine.elapsed()).isPositive();
                tiles.advance(autoEngine.elapsed().subtract(tiles.elapsed()), Monitor.NONE);
                FastStepperContract.assertSame(autoEngine.stepper(), tiles, "kept");
            }
        }
    }

    @Test
    @Tag("gpu")
    void tilesMoveToAGpuOnceTheyWouldFillIt() {
        Needs.gpu();
        Job job = Jobs.of("B2/S:T0,3000", new InitialState.Random(new Soup(20, 20, 0.5, 1)), 0, 1);
        EngineChoice onGpu = EngineChoice.SPARSE.on(Device.GPU);
        assertThat(compare(job, new EngineRequest(Engine.AUTO, Device.AUTO), 0.001, 20_001, onGpu))
                .containsExactly(EngineChoice.SPARSE, onGpu);
    }

    @Test
    @Tag("gpu")
    void aBoardOverTheCapIsBandedAndTilesOverItGoToTheCpu() {
        Needs.gpu();
        var budget = new Job.Budget(Long.MAX_VALUE, 96L << 20, 0, 1000);
        Job board = Jobs.of(LIFE + ":T32768,16384", new Soup(32768, 16384, 0.4, 1));
        try (AutoEngine autoEngine = open(Jobs.with(board, budget), new EngineRequest(Engine.AUTO, Device.AUTO), 1e-9);
                Stepper resident = EngineChoice.DENSE.on(Device.GPU).open(board)) {
            advance(autoEngine, BigInteger.valueOf(1000));
            resident.advance(1000, Monitor.NONE);
            assertThat(autoEngine.reason()).contains("bands");
            assertThat(autoEngine.stepper().summary()).isEqualTo(resident.summary());
        }
        Job tiles = Jobs.with(Jobs.of(LIFE + ":T0,0", new Soup(32768, 16384, 0.4, 1)), budget);
        try (AutoEngine autoEngine = open(tiles, new EngineRequest(Engine.AUTO, Device.AUTO), 1e-9)) {
            assertThat(autoEngine.choice()).isEqualTo(EngineChoice.SPARSE);
            assertThat(autoEngine.reason()).contains("the limit is 96.0 MiB", "raise the GPU memory limit");
        }
    }

    @Test
    void aRangePastTheHaloOfSmallTilesGetsLargeOnes() {
        Transition wide = TestRules.parity(20, 2, true);
        var any = new EngineRequest(Engine.AUTO, Device.CPU);
        Job onThePlane = Jobs.under(wide, Jobs.patch("B3/S23", 5, 1));
        Job onATorus = Jobs.under(wide, Jobs.patch("B3/S23:T900,600", 5, 1));
        for (Job job : List.of(onThePlane, onATorus)) {
            LoadedEngine loaded = new EngineChooser(job, any).open();
            assertThat(loaded.stepper()).isInstanceOf(LargeTileStepper.class);
            FastStepperContract.compare(job, "range 20", _ -> loaded.stepper(), 3);
        }
        assertThatThrownBy(() -> new EngineChooser(onThePlane, new EngineRequest(Engine.HASHLIFE, Device.CPU)).open())
                .isInstanceOf(RuleException.class)
                .hasMessageContaining("range 20");
    }

    @Test
    void hashLifeRefusesTrianglesForWhatTheyAre() {
        Job job = Jobs.patch("R1,C2,S2-3,B4,NL", 5, 1);
        assertThatThrownBy(() -> new EngineChooser(job, new EngineRequest(Engine.HASHLIFE, Device.CPU)).open())
                .isInstanceOf(RuleException.class)
                .hasMessageContaining("grid of triangles");
    }

    @Test
    void aCostlierRuleRepaysAGpuSooner() {
        double last = 0;
        for (String rule : List.of("B3/S23", "R5,C2,S33-57,B34-45", "R100,C2,S9000-20000,B9000-15000,NC")) {
            double weight = RuleWeights.of(Jobs.patch(rule, 5, 1)).forStartingGpu();
            assertThat(weight).as(rule).isGreaterThan(last);
            last = weight;
        }
    }
}
