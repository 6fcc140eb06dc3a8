package dev.lockstep.life.engine.dense.banded;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.life.Soup;
import dev.lockstep.life.engine.FastStepperContract;
import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.Jobs;
import dev.lockstep.life.rule.TestRules;
import dev.lockstep.life.rule.Topology;
import dev.lockstep.runtime.Needs;
import dev.lockstep.runtime.cuda.GpuResources;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** Checks what can be checked of the banded engine without a GPU. */
class BandLayoutTest {
    @Test
    void theKernelCompiles() {
        for (int architecture : new int[] {75, 90}) {
            assertThat(Needs.nvrtc().compile(HostBoard.source(), architecture)).isNotEmpty();
        }
    }

    @Test
    void everyCutFitsItsRoomAndGivesEachBandTheRowsThatItDependsOn() {
        var random = new SplittableRandom(1);
        for (int i = 0; i < 300; i++) {
            String grid = FastStepperContract.GRIDS.get(i % FastStepperContract.GRIDS.size());
            String rule = "B3/S23:" + grid.formatted(random.nextInt(1, 4000), 1 + random.nextInt(1 << (1 + i % 17)));
            Job job = Jobs.of(rule, new Soup(1, 1, 1, 0));
            long room = GpuResources.DRIVER_BYTES + (1_200_000L << random.nextInt(5));
            BandLayout bands = BandLayout.of(job, room);
            assertThat(bands.deviceBytes()).as(rule).isLessThanOrEqualTo(room);
            checkWindows(bands, job.topology());
        }
    }

    @Test
    void theSmallestWindowHasRoomForAHaloOfAnyRange() {
        for (int range = 1; range <= 8; range++) {
            for (String grid : FastStepperContract.GRIDS) {
                for (int height : new int[] {1, 4, 16, 31, 52, 300}) {
                    Job job = Jobs.under(
                            TestRules.parity(range, 2, true),
                            Jobs.drawn("B3/S23:" + grid.formatted(130, height), 0, 0));
                    int rows = BandLayout.minWindowRows(job);
                    long room = BandLayout.withWindow(job, rows).deviceBytes(rows);
                    BandLayout bands = BandLayout.of(job, room);

                    assertThat(bands.deviceBytes()).isLessThanOrEqualTo(room);
                    assertThat(bands.depth()).isGreaterThanOrEqualTo(range);
                    checkWindows(bands, job.topology());
                }
            }
        }
    }

    private static void checkWindows(BandLayout bands, Topology grid) {
        boolean dead = grid.kind() == Topology.Kind.PLANE;
        int first = dead ? 0 : -bands.depth();
        int end = grid.height() - first;
        int covered = 0;
        for (int band = 0; band < bands.count(); band++) {
            assertThat(bands.top(band)).isEqualTo(covered);
            assertThat(bands.windowTop(band)).isBetween(first, Math.max(first, covered - bands.depth()));
            covered += bands.rowsOf(band);
            assertThat(bands.windowTop(band) + bands.windowRows())
                    .isBetween(Math.min(end, covered + bands.depth()), end);
        }
        assertThat(covered).isEqualTo(grid.height());
        assertThat(bands.count() == 1 || bands.depth() <= bands.rows()).isTrue();
    }

    @Test
    void everyKernelCompilesForDesktopGpus() {
        Needs.everyKernelCompiles(HostBoard.class, _ -> List.of(HostBoard.source()));
    }
}
