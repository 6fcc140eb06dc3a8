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
import dev.lockstep.spark.task.FakeCluster;
import dev.lockstep.spark.task.TaskOutcome;
import dev.lockstep.spark.task.TaskResources;
import dev.lockstep.spark.task.TaskStatistics;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests the census's Spark tasks without a cluster. */
class CensusFunctionTest {
    private static final String ROOT = "a root: é";

    /**
     * Counts a first range, and then the rest in random parts that are told its lifespan threshold. The merged result
     * must equal a local census.
     */
    private static TaskStatistics checkRandomSplit(String rule, String symmetry, int soups, List<TaskResources> slots) {
        var random = new SplittableRandom(soups);
        var function = new CensusFunction(rule, symmetry, "auto", false);
        long start = 1L << 40;
        TaskOutcome<CensusFunction.Result> first = function.run(input(start, soups / 4, 0), slots.getFirst());
        long threshold = census(first).lifespanThreshold();
        assertThat(threshold).isPositive();
        var inputs = new ArrayList<CensusFunction.Input>();
        for (int done = soups / 4; done < soups; ) {
            int count = Math.min(soups - done, random.nextInt(1, soups / 4));
            inputs.add(input(start + done, count, threshold));
            done += count;
        }
        TaskOutcome<CensusFunction.Result> all =
                first.merge(FakeCluster.run(function, inputs, slots, random), function::merge);
        try (var local = SoupSearch.of(Rule.parse(rule), symmetry, SoupSearchOptions.DEFAULT.withDevice(Device.CPU))) {
            assertThat(census(all)).isEqualTo(local.count(new SoupRange(ROOT, start, soups)));
        }
        return all.orThrow().statistics();
    }

    private static CensusFunction.Input input(long first, long count, long minLifespan) {
        return new CensusFunction.Input(new SoupRange(ROOT, first, count), minLifespan);
    }

    private static Census census(TaskOutcome<CensusFunction.Result> outcome) {
        return outcome.orThrow().result().census();
    }

    @Test
    void anySplitOfARangeGivesOneMachinesCensus() {
        assertThat(checkRandomSplit("B3/S23", "C2_4", 400, List.of(FakeCluster.CPU))
                        .work())
                .isEqualTo(400);
    }

    @ParameterizedTest
    @CsvSource({"B3/S23, C1, 200000", "B36/S23, D4_+1, 20000"})
    @Tag("gpu")
    void aMixOfGpuAndCpuTasksGivesOneMachinesCensus(String rule, String symmetry, int soups) {
        Needs.gpu();
        TaskStatistics statistics =
                checkRandomSplit(rule, symmetry, soups, List.of(FakeCluster.GPU, FakeCluster.GPU, FakeCluster.CPU));
        assertThat(statistics.gpuWork()).isStrictlyBetween(0.0, (double) soups);
    }

    @Test
    void aKilledTaskGivesNoPartOfItsRange() {
        assertThatThrownBy(() ->
                        new CensusFunction("B3/S23", "C1", "cpu", false).run(input(0, 1000, 0), FakeCluster.KILLED))
                .isInstanceOf(CancellationException.class);
    }
}
