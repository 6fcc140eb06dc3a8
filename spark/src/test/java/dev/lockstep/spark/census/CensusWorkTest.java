package dev.lockstep.spark.census;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.life.Census;
import dev.lockstep.life.Rule;
import dev.lockstep.life.SoupRange;
import dev.lockstep.life.SoupSearch;
import dev.lockstep.life.SoupSearchOptions;
import dev.lockstep.life.census.file.CensusData;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Needs;
import dev.lockstep.spark.task.Report;
import dev.lockstep.spark.task.Slot;
import dev.lockstep.spark.task.Slots;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CensusWorkTest {
    private static final String ROOT = "a root: é";

    /** Counts a first wave, and then the rest in random pieces that know of its lifespans. */
    private static Report checkAnyCut(String rule, String symmetry, int soups, List<Slot> slots) throws IOException {
        var random = new SplittableRandom(soups);
        var work = new CensusWork(rule, symmetry, "auto", false);
        long start = 1L << 40;
        Report first = Report.of(work, piece(start, soups / 4, 0), slots.getFirst());
        long least = CensusData.leastOf(CensusWork.ledger(first.result()).lifespans());
        assertThat(least).isPositive();
        var pieces = new ArrayList<byte[]>();
        for (int done = soups / 4; done < soups; ) {
            int count = Math.min(soups - done, random.nextInt(1, soups / 4));
            pieces.add(piece(start + done, count, least));
            done += count;
        }
        Report all = first.merge(work, Slots.run(work, pieces, slots, random));
        try (var local = SoupSearch.of(Rule.parse(rule), symmetry, SoupSearchOptions.DEFAULT.withDevice(Device.CPU))) {
            assertThat(Census.read(new ByteArrayInputStream(all.result()), "tasks"))
                    .isEqualTo(local.count(new SoupRange(ROOT, start, soups)));
        }
        return all;
    }

    private static byte[] piece(long first, long count, long leastLifespan) {
        return new CensusWork.Piece(new SoupRange(ROOT, first, count), leastLifespan).toBytes();
    }

    @Test
    void anyCutOfARangeGivesOneMachinesCensus() throws IOException {
        assertThat(checkAnyCut("B3/S23", "C2_4", 400, List.of(Slots.CPU))
                        .effort()
                        .size())
                .isEqualTo(400);
    }

    @ParameterizedTest
    @CsvSource({"B3/S23, C1, 200000", "B36/S23, D4_+1, 20000"})
    @Tag("gpu")
    void soDoesAMixOfGpuAndCpuTasks(String rule, String symmetry, int soups) throws IOException {
        Needs.gpu();
        Report all = checkAnyCut(rule, symmetry, soups, List.of(Slots.GPU, Slots.GPU, Slots.CPU));
        assertThat(all.effort().onGpus()).isStrictlyBetween(0.0, (double) soups);
    }

    @Test
    void aKilledTaskGivesNoPartOfItsRange() {
        assertThatThrownBy(() -> new CensusWork("B3/S23", "C1", "cpu", false).run(piece(0, 1000, 0), Slots.KILLED))
                .isInstanceOf(CancellationException.class);
    }
}
