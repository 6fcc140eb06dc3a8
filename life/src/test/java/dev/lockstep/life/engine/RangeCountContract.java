package dev.lockstep.life.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.life.rule.RandomCounts;
import dev.lockstep.life.rule.RandomCounts.Shape;
import dev.lockstep.life.rule.RangeCount;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.Sampled;
import java.math.BigInteger;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The tests of an engine that runs rules of any range. It must equal the reference, which is itself compared with Golly. */
public abstract class RangeCountContract {
    protected abstract Stepper open(Job job);

    /** Each shape meets every kind of edge. Odd sizes and corners matter on a grid of triangles. */
    @Tag("sanitizer")
    @ParameterizedTest
    @EnumSource
    @SuppressWarnings("EnumOrdinal") // The ordinal only gives each shape its own seed.
    @Sampled(oneIn = 3)
    void equalsTheReferenceOnEveryGrid(Shape shape) {
        for (int range : List.of(3, 10)) {
            RangeCount rule = RandomCounts.of(shape, range, 31L * shape.ordinal() + range);
            for (String grid : FastStepperContract.GRIDS) {
                compare(rule, range == 3 ? grid.formatted(131, 70) : grid.formatted(34, 33), 1, 2);
            }
            compare(rule, "K5*,4", 3);
        }
    }

    /** The ranges lie around the ends of a word, of a margin, and of each way of summing. */
    @ParameterizedTest
    @CsvSource({
        "SQUARE, 1",
        "SQUARE, 8",
        "SQUARE, 16",
        "SQUARE, 32",
        "SQUARE, 64",
        "SQUARE, 65",
        "SQUARE, 300",
        "DIAMOND, 2",
        "DIAMOND, 33",
        "DIAMOND, 63",
        "DIAMOND, 200",
        "DISC, 70",
        "HEXAGON, 40",
        "CHECKERBOARD, 47",
        "TRIANGLE, 66"
    })
    @Sampled(oneIn = 3)
    void equalsTheReferenceAtThisRange(Shape shape, int range) {
        RangeCount rule = RandomCounts.of(shape, range, range);
        compare(rule, range < 100 ? "P75,41" : "P9,5", 2);
        compare(rule, range < 100 ? "T35,7" : "T3,2", 2);
    }

    /** The boards are wider than a block or a tile, and high enough for several. */
    @Test
    void equalsTheReferenceOnLargeBoards() {
        compare(RandomCounts.of(Shape.SQUARE, 2, 1), "T8300,20", 2);
        compare(RandomCounts.of(Shape.TRIANGLE, 2, 2), "C30,2001", 2);
        compare(RandomCounts.of(Shape.DIAMOND, 5, 3), "T1001+3,40", 2);
    }

    private void compare(RangeCount rule, String grid, int... steps) {
        Job job = Jobs.under(rule, Jobs.filled("//" + rule.states() + ":" + grid, grid.hashCode()));
        FastStepperContract.compare(job, "range " + rule.range() + " on " + grid, this::open, steps);
    }

    /** A lone cell gives birth wherever it is in range, so its next population is the size of the neighbourhood. */
    @ParameterizedTest
    @CsvSource({"NM, 1002000", "NN, 501000", "N+, 2000"})
    void aCellReachesAllOfItsNeighboursAtTheLongestRange(String shape, int neighbours) {
        try (Stepper stepper = open(Jobs.drawn("R500,C2,S,B1," + shape + ":T1100,1200", 530, -590, "o"))) {
            stepper.advance(1, Monitor.NONE);
            assertThat(stepper.population()).isEqualTo(BigInteger.valueOf(neighbours));
        }
    }
}
