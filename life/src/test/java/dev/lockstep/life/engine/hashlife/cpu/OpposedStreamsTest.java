package dev.lockstep.life.engine.hashlife.cpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.life.Soup;
import dev.lockstep.life.cells.Summary;
import dev.lockstep.life.engine.FastStepperContract;
import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.Jobs;
import dev.lockstep.life.engine.Stepper;
import dev.lockstep.life.engine.sparse.cpu.SparseCpuStepper;
import dev.lockstep.life.kernel.cpu.WindowKernels;
import dev.lockstep.life.rule.DecisionDiagram;
import dev.lockstep.life.rule.Offset;
import dev.lockstep.life.rule.RandomRules;
import dev.lockstep.life.rule.Transition;
import dev.lockstep.runtime.Monitor;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests that separating opposed streams changes no result, and that it happens where it should. */
class OpposedStreamsTest {
    private static final String LIFE = "B3/S23";

    static List<Velocity> axes() {
        return Velocity.AXES;
    }

    /** Opens an engine that separates streams along some axes from its first step on. That needs large leaves. */
    private static HashLifeStepper separating(Job job, List<Velocity> axes) {
        var stepper = new HashLifeStepper(job, new WindowKernels(job.transition()), LeafTable.LEVEL);
        stepper.streams().fix(axes);
        return stepper;
    }

    /** Compares with the tile engine after each of some runs, and returns how many pairs were separated. */
    private static long compare(Job job, List<Velocity> axes, String name, int... runs) {
        try (var hashLife = separating(job, axes);
                Stepper tiles = new SparseCpuStepper(Jobs.capped(job, Long.MAX_VALUE))) {
            for (int generations : runs) {
                hashLife.advance(generations, Monitor.NONE);
                tiles.advance(generations, Monitor.NONE);
                FastStepperContract.assertSame(hashLife, tiles, name);
            }
            return hashLife.streams().separated();
        }
    }

    /** Two streams that lie side by side, each reaching this far on both sides of the origin. */
    private static Fleet passing(Velocity axis, int reach, int apart, long seed) {
        var random = new SplittableRandom(seed);
        return new Fleet().stream(axis, -reach, reach, 0, random).stream(axis.opposite(), -reach, reach, apart, random);
    }

    /** The ships start far apart, so they are sorted long before they meet, and the pair that holds both is large. */
    @ParameterizedTest
    @MethodSource("axes")
    void twoShipsPassOrCollideAtEachDistanceAndPhase(Velocity axis) {
        var random = new SplittableRandom(axis.index());
        int cellsPerPeriod = Math.max(Math.abs(axis.dx), Math.abs(axis.dy));
        for (int aside = -14; aside <= 14; aside++) {
            for (int age = 0; age < 4; age++) {
                int start = random.nextInt(100);
                Job job = new Fleet()
                        .ship(axis, start - 48 * cellsPerPeriod, 0, 0)
                        .ship(axis.opposite(), -start - 48 * cellsPerPeriod - random.nextInt(8), aside, age)
                        .job(LIFE, 1);
                String name = aside + " cells aside, aged " + age;
                long separated = compare(Jobs.capped(job, 4 << 20), List.of(axis), name, 496);
                if (Math.abs(aside) >= 12) {
                    assertThat(separated).as(name).isPositive();
                }
            }
        }
    }

    /** The rules all have Life's glider, and differ in what its collisions make. */
    @ParameterizedTest
    @ValueSource(strings = {LIFE, "B36/S23", "B38/S238", "B3/S234c"})
    void streamsAmongSoupsAndOtherStreamsEqualTilesAfterRunsOfAnyLength(String rule) {
        var random = new SplittableRandom(rule.hashCode());
        long separated = 0;
        for (int trial = 0; trial < 4; trial++) {
            Velocity axis = Velocity.AXES.get(trial);
            Fleet fleet = passing(axis, 900, random.nextInt(12, 40), random.nextLong());
            for (int i = 0; i < 3; i++) {
                Velocity any = Velocity.ALL.get(random.nextInt(Velocity.ALL.size()));
                fleet.stream(any, -random.nextInt(300, 900), -250, random.nextInt(-200, 200), random);
            }
            fleet.soup(random.nextInt(-60, 60), random.nextInt(-60, 60), 10, random);
            int[] runs = {496 + random.nextInt(64), random.nextInt(64), random.nextInt(1200)};
            List<Velocity> axes = random.nextBoolean() ? Velocity.AXES : List.of(axis);
            separated += compare(fleet.job(rule, 1 + trial), axes, rule + " along " + axis, runs);
        }
        assertThat(separated).isPositive();
    }

    /** The ships fall apart under most of these rules, and leave whatever those rules have. */
    @ParameterizedTest
    @EnumSource
    void equalsTilesInThisFamily(RandomRules.Family family) {
        String rule = RandomRules.of(family, new SplittableRandom(43));
        Job job = passing(Velocity.SOUTH_EAST, 30, 20, 1).job(rule, 2);
        compare(job, Velocity.AXES, rule, 112, 131);
    }

    /** More lanes than a set of {@link Lanes} can list, with one ship that flies against the stream on its lane. */
    @Test
    void aCollisionAmongManyLanesIsNotMissed() {
        var random = new SplittableRandom(5);
        var fleet = new Fleet();
        for (int lane = 0; lane < 24; lane++) {
            fleet.ship(
                    Velocity.SOUTH_EAST, -250 - random.nextInt(40), 14 * lane + random.nextInt(2), random.nextInt(4));
        }
        fleet.ship(Velocity.NORTH_WEST, -200, 14 * random.nextInt(24), 0).ship(Velocity.NORTH_WEST, -200, -40, 0);
        compare(fleet.job(LIFE, 2), List.of(Velocity.SOUTH_EAST), "many lanes", 2032);
    }

    @Test
    void shipsInSeveralStatesAreSeparated() {
        var random = new SplittableRandom(6);
        Job job = new Fleet()
                .inState(2).stream(Velocity.SOUTH_WEST, -100, -60, 0, random).inState(3).stream(
                                Velocity.NORTH_EAST, 60, 100, 15, random)
                        .inState(1)
                        .ship(Velocity.NORTH_EAST, -340, 1, 0)
                        .job("//4", 2);
        assertThat(compare(Jobs.under(colouredLife(), job), List.of(Velocity.SOUTH_WEST), "colours", 496, 261))
                .isPositive();
    }

    /** Life in which a live cell has one of three states, and takes the highest state in its 3×3 square. */
    private static Transition colouredLife() {
        var inputs = new ArrayList<Offset>();
        var layers = new ArrayList<int[]>();
        for (int position : new int[] {0, 1, 2, 3, 5, 6, 7, 8, 4}) {
            inputs.add(new Offset(position % 3 - 1, position / 3 - 1));
            // A node is four times the live neighbours so far, plus their highest state.
            int[] layer = new int[9 * 4 * 4];
            for (int edge = 0; edge < layer.length; edge++) {
                int count = edge / 16;
                int state = edge % 4;
                int highest = Math.max(edge / 4 % 4, state);
                boolean lives = count == 3 || (count == 2 && state != 0);
                layer[edge] =
                        position == 4 ? (lives ? highest : 0) : 4 * Math.min(8, count + Math.min(1, state)) + highest;
            }
            layers.add(layer);
        }
        return new DecisionDiagram(4, inputs, layers, Set.of());
    }

    /** Without a cap the run takes several times as much memory, so each of these collects garbage many times. */
    @ParameterizedTest
    @CsvSource({"300, 1", "300, 4", "700, 3"})
    void aTinyCapGivesTheSameCells(int kibibytes, int threads) {
        Job job = passing(Velocity.SOUTH_EAST, 2000, 16, 7)
                .ship(Velocity.NORTH_WEST, -3000, 2, 0)
                .job(LIFE, threads);
        try (var free = separating(Jobs.capped(job, 16 << 20), List.of(Velocity.SOUTH_EAST))) {
            free.advance(8001, Monitor.NONE);
            assertThat(free.bytes()).isGreaterThan(3L * (kibibytes << 10));
        }
        assertThat(compare(Jobs.capped(job, kibibytes << 10), List.of(Velocity.SOUTH_EAST), "capped", 8001))
                .isPositive();
    }

    @Test
    void aStepThatIsCancelledAtAnyMomentGoesOnToTheSameCells() {
        Job job = passing(Velocity.SOUTH, 1500, 11, 8)
                .ship(Velocity.NORTH, -2000, 2, 0)
                .job(LIFE, 3);
        try (var stopped = separating(job, List.of(Velocity.SOUTH));
                Stepper tiles = new SparseCpuStepper(job)) {
            for (int polls = 1; stopped.generations() < 3000; polls++) {
                stopped.advance(3000 - stopped.generations(), Jobs.cancelledAfter(polls));
            }
            tiles.advance(3000, Monitor.NONE);
            FastStepperContract.assertSame(stopped, tiles, "cancelled");
            assertThat(stopped.streams().separated()).isPositive();
        }
    }

    /** This passes the highest level at which lanes are counted. */
    @Test
    void streamsGoAQuarterOfAVeryLongRun() {
        int distance = 1 << 30;
        Job start = new Fleet()
                .ship(Velocity.SOUTH_EAST, -300, 0, 0)
                .ship(Velocity.NORTH_WEST, -300, 20, 1)
                .job(LIFE, 2);
        Job end = new Fleet()
                .ship(Velocity.SOUTH_EAST, distance - 300, 0, 0)
                .ship(Velocity.NORTH_WEST, distance - 300, 20, 1)
                .job(LIFE, 2);
        try (var stepper = separating(start, Velocity.AXES);
                var expected = new HashLifeStepper(end)) {
            stepper.advance(BigInteger.valueOf(4L * distance), Monitor.NONE);
            assertThat(stepper.summary()).isEqualTo(expected.summary());
        }
    }

    /** A pair takes more calls for each level of the tree than a node does. */
    @Test
    void theDeepestRecursionDoesNotOverflowTheStack() {
        BigInteger distance = BigInteger.ONE.shiftLeft(1000);
        Job job = new Fleet().ship(Velocity.NORTH_WEST, 0, 0, 0).job(LIFE, 2);
        try (var stepper = separating(job, List.of(Velocity.SOUTH_EAST))) {
            Summary start = stepper.summary();
            stepper.advance(distance.shiftLeft(2), Monitor.NONE);
            assertThat(stepper.summary()).isEqualTo(start.translate(distance.negate(), distance.negate()));
        }
    }

    /** The expected cells are the same ships, built further on. */
    @ParameterizedTest
    @CsvSource({"SOUTH_WEST, 1", "EAST, 3"})
    void longStreamsAreSeparatedWithoutBeingAskedFor(Velocity axis, int threads) {
        int generations = 1 << 15;
        int distance = generations / Velocity.PERIOD * Math.abs(axis.dx);
        Job[] jobs = new Job[2];
        for (int i = 0; i < 2; i++) {
            var random = new SplittableRandom(9);
            int from = i * distance - 12_000;
            jobs[i] = new Fleet()
                    .stream(axis, from, from + 24_000, 0, random).stream(
                                    axis.opposite(), from, from + 24_000, 14, random)
                            .job(LIFE, threads);
        }
        try (var chosen = new HashLifeStepper(jobs[0]);
                var plain = separating(jobs[0], List.of());
                var expected = new HashLifeStepper(jobs[1])) {
            chosen.advance(generations, Monitor.NONE);
            plain.advance(generations / 4, Monitor.NONE);
            assertThat(chosen.summary()).isEqualTo(expected.summary());
            assertThat(chosen.streams().axes(BigInteger.valueOf(generations))).containsExactly(axis);
            assertThat(chosen.subproblemsSolved()).isLessThan(plain.subproblemsSolved());
        }
    }

    @Test
    void aSoupStaysWithPlainHashLife() {
        try (var stepper = new HashLifeStepper(Jobs.of(LIFE + ":T0,0", new Soup(1200, 1200, 0.4, 3)))) {
            stepper.advance(8192, Monitor.NONE);
            assertThat(stepper.subproblemsSolved()).isGreaterThan(300_000);
            assertThat(stepper.streams().axes(BigInteger.valueOf(8192))).isEmpty();
        }
    }
}
