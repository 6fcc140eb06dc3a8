package dev.lockstep.spark.census;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.life.Census;
import dev.lockstep.life.Rule;
import dev.lockstep.life.SoupRange;
import dev.lockstep.life.SoupSearch;
import dev.lockstep.life.SoupSearchOptions;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Needs;
import dev.lockstep.spark.task.Report;
import dev.lockstep.spark.task.Slot;
import dev.lockstep.spark.task.Slots;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests the census's Spark tasks without a cluster. */
class CensusWorkTest {
    private static final String ROOT = "a root: é";

    /**
     * Counts a first range, and then the rest in random parts that are told its lifespan threshold. The merged result
     * must equal a local census.
     */
    private static Report checkAnyCut(String rule, String symmetry, int soups, List<Slot> slots) {
        var random = new SplittableRandom(soups);
        var work = new CensusWork(rule, symmetry, "auto", false);
        long start = 1L << 40;
        Report first = Report.of(work, input(start, soups / 4, 0), slots.getFirst());
        long threshold = census(first).lifespanThreshold();
        assertThat(threshold).isPositive();
        var inputs = new ArrayList<byte[]>();
        for (int done = soups / 4; done < soups; ) {
            int count = Math.min(soups - done, random.nextInt(1, soups / 4));
            inputs.add(input(start + done, count, threshold));
            done += count;
        }
        Report all = first.merge(work, Slots.run(work, inputs, slots, random));
        try (var local = SoupSearch.of(Rule.parse(rule), symmetry, SoupSearchOptions.DEFAULT.withDevice(Device.CPU))) {
            assertThat(census(all)).isEqualTo(local.count(new SoupRange(ROOT, start, soups)));
        }
        return all;
    }

    private static byte[] input(long first, long count, long minLifespan) {
        return CensusWork.toBytes(new CensusWork.Input(new SoupRange(ROOT, first, count), minLifespan));
    }

    private static Census census(Report report) {
        return CensusWork.fromBytes(report.result(), CensusWork.Result.class).census();
    }

    @Test
    void anyCutOfARangeGivesOneMachinesCensus() {
        assertThat(checkAnyCut("B3/S23", "C2_4", 400, List.of(Slots.CPU))
                        .effort()
                        .size())
                .isEqualTo(400);
    }

    @ParameterizedTest
    @CsvSource({"B3/S23, C1, 200000", "B36/S23, D4_+1, 20000"})
    @Tag("gpu")
    void aMixOfGpuAndCpuTasksGivesOneMachinesCensus(String rule, String symmetry, int soups) {
        Needs.gpu();
        Report all = checkAnyCut(rule, symmetry, soups, List.of(Slots.GPU, Slots.GPU, Slots.CPU));
        assertThat(all.effort().onGpus()).isStrictlyBetween(0.0, (double) soups);
    }

    @Test
    void aKilledTaskGivesNoPartOfItsRange() {
        assertThatThrownBy(() -> new CensusWork("B3/S23", "C1", "cpu", false).run(input(0, 1000, 0), Slots.KILLED))
                .isInstanceOf(CancellationException.class);
    }
}
