package dev.lockstep.life.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.lockstep.life.Box;
import dev.lockstep.life.Soup;
import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.Summary;
import dev.lockstep.life.rule.TestRules;
import dev.lockstep.runtime.Monitor;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The tests that every engine must pass. Their expected values are known facts about Life, and come from no engine. */
public abstract class StepperContract {
    private static final String[] GLIDER = {".o.", "..o", "ooo"};

    protected abstract Stepper open(Job job);

    /** Whether it runs grids, and not only the unbounded plane. */
    protected boolean hasEdges() {
        return true;
    }

    @Test
    void aGliderMovesOneCellDiagonallyInFourGenerations() {
        try (Stepper stepper = open(Jobs.drawn("B3/S23:P70,40", -2, -1, GLIDER))) {
            stepper.advance(4 * 9, Monitor.NONE);
            assertThat(Jobs.list(stepper.snapshot()))
                    .containsExactlyInAnyOrder("8,8=1", "9,9=1", "7,10=1", "8,10=1", "9,10=1");
            assertThat(stepper.summary().box()).contains(Box.of(7, 8, 3, 3));
            assertThat(stepper.generations()).isEqualTo(36);
        }
    }

    /** The populations are those of bgolly 3.3's Larger than Life algorithm on the unbounded plane. */
    @Test
    void aCountOverALongerRangeGivesGollysPopulations() {
        Job blob = Jobs.drawn(
                "B3/S23:P120,120",
                0,
                0,
                "ooooooooo",
                "ooooooooo",
                "ooooooooo",
                "ooooooo",
                "ooooooo",
                "ooooooo",
                "ooooooooo",
                "ooooo",
                "ooooo");
        try (Stepper stepper = open(Jobs.under(TestRules.decayingDiamond(), blob))) {
            for (int population : new int[] {43, 159, 353}) {
                stepper.advance(8, Monitor.NONE);
                assertThat(stepper.summary().population()).isEqualTo(population);
            }
        }
    }

    @Test
    void aDecisionDiagramMovesAnElectronAlongAWire() {
        try (Stepper stepper = open(Jobs.under(TestRules.wireWorld(), Jobs.drawn("B3/S23:P70,40", 0, 0, "2o3333")))) {
            stepper.advance(3, Monitor.NONE);
            assertThat(Jobs.list(stepper.snapshot()))
                    .containsExactly("0,0=3", "1,0=3", "2,0=3", "3,0=2", "4,0=1", "5,0=3");
        }
    }

    @Test
    void aGliderComesHomeAroundATorus() {
        assumeTrue(hasEdges(), "this engine runs only the unbounded plane");
        try (Stepper stepper = open(Jobs.drawn("B3/S23:T21,14", 0, 0, GLIDER))) {
            Summary home = stepper.summary();
            stepper.advance(4 * 21, Monitor.NONE);
            assertThat(stepper.summary()).isNotEqualTo(home);
            stepper.advance(4 * 21, Monitor.NONE);
            assertThat(stepper.summary()).isEqualTo(home);
        }
    }

    @Test
    void diehardHasTwoCellsAndThenNone() {
        try (Stepper stepper = open(Jobs.drawn("B3/S23:P64,64", -4, -8, "......o.", "oo......", ".o...ooo"))) {
            stepper.advance(129, Monitor.NONE);
            assertThat(stepper.summary().population()).isEqualTo(2);
            stepper.advance(1, Monitor.NONE);
            assertThat(stepper.summary()).isEqualTo(Summary.EMPTY);
            assertThat(stepper.snapshot().summary()).isEqualTo(Summary.EMPTY);
        }
    }

    /** Philox's published answer for a zero key and counter starts 6627e8d5 e169c58d. */
    @Test
    void aSoupIsDrawnFromPhiloxAsDocumented() {
        try (Stepper half = open(Jobs.of("B3/S23:T32,1", new Soup(32, 1, 0.5, 0)));
                Stepper quarter = open(Jobs.of("B3/S23:T32,1", new Soup(32, 1, 0.25, 0)))) {
            assertThat(row(half.snapshot())).isEqualTo(~0x6627e8d5);
            assertThat(row(quarter.snapshot())).isEqualTo(~0x6627e8d5 & ~0xe169c58d);
        }
    }

    private static int row(Cells cells) {
        int bits = 0;
        for (String cell : Jobs.list(cells)) {
            bits |= 1 << (Integer.parseInt(cell.substring(0, cell.indexOf(','))) + 16);
        }
        return bits;
    }

    @Test
    void aSoupHasTheDensityAskedFor() {
        for (double density : new double[] {0, 0.001, 0.3125, 0.7, 1}) {
            try (Stepper stepper = open(Jobs.of("B3/S23:T301,200", new Soup(301, 200, density, 7)))) {
                double expected = 301 * 200 * density;
                double deviation = Math.sqrt(expected * (1 - density));
                assertThat(stepper.summary().population().doubleValue())
                        .isBetween(expected - 4 * deviation, expected + 4 * deviation);
            }
        }
    }

    @Test
    @Tag("sanitizer")
    void aBackgroundSnapshotIsOfTheMomentAtWhichItWasAskedFor() {
        try (Stepper stepper = open(Jobs.filled("B3/S23:T200,150", 1))) {
            Summary first = stepper.summary();
            CompletableFuture<Cells> early = stepper.snapshotInBackground();
            stepper.advance(9, Monitor.NONE);
            Summary second = stepper.summary();
            CompletableFuture<Cells> late = stepper.snapshotInBackground();
            stepper.advance(9, Monitor.NONE);
            assertThat(early.join().summary()).isEqualTo(first).isNotEqualTo(second);
            assertThat(late.join().summary()).isEqualTo(second);
        }
    }

    @Test
    void aCancelledRunStopsAtAWholeGenerationAndCanGoOn() {
        Job job = Jobs.filled("B3/S23:T90,70", 2);
        var heard = new AtomicBoolean();
        var untilFirstProgress = new Monitor() {
            @Override
            public void progress(double share) {
                heard.set(true);
            }

            @Override
            public boolean cancelled() {
                return heard.get();
            }
        };
        try (Stepper stopped = open(job);
                Stepper straight = open(job)) {
            stopped.advance(60, untilFirstProgress);
            assertThat(stopped.generations()).isBetween(1L, 59L);
            stopped.advance(60 - stopped.generations(), Monitor.NONE);
            straight.advance(60, Monitor.NONE);
            assertThat(stopped.summary()).isEqualTo(straight.summary());
        }
    }
}
