package dev.lockstep.spark.task;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.runtime.MismatchException;
import dev.lockstep.runtime.Remedy;
import dev.lockstep.runtime.UnavailableException;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** Tests how a task's failure travels to the driver. */
class TaskOutcomeTest {
    private static final UnavailableException.Shortage SHORTAGE = new UnavailableException.Shortage(9, 4);

    private enum Ending {
        SUCCESS,
        UNAVAILABLE,
        MISMATCH,
        OUT_OF_MEMORY
    }

    /** Ends each task in the way that its input says. */
    private record ScriptedFunction() implements TaskFunction<Ending, String> {
        @Override
        public TaskOutcome.Success<String> run(Ending ending, TaskResources resources) {
            return switch (ending) {
                case SUCCESS -> new TaskOutcome.Success<>("done", TaskStatistics.NONE);
                case UNAVAILABLE ->
                    throw new UnavailableException("the GPU is full", SHORTAGE, "stop other jobs", Remedy.USE_CPU);
                case MISMATCH -> throw new MismatchException("soup 5 differs");
                case OUT_OF_MEMORY -> throw new OutOfMemoryError();
            };
        }

        @Override
        public String merge(String one, String other) {
            return one;
        }
    }

    private static TaskOutcome<String> run(int seed, Ending... endings) {
        return FakeCluster.run(
                new ScriptedFunction(), List.of(endings), List.of(FakeCluster.CPU), new SplittableRandom(seed));
    }

    @Test
    void aMismatchReachesTheDriverWhateverItIsMergedWith() {
        for (int seed = 0; seed < 10; seed++) {
            TaskOutcome<String> all = run(seed, Ending.SUCCESS, Ending.UNAVAILABLE, Ending.MISMATCH, Ending.SUCCESS);
            assertThatThrownBy(all::orThrow)
                    .isInstanceOf(MismatchException.class)
                    .hasMessage("soup 5 differs");
        }
    }

    @Test
    void anUnavailableDeviceReachesTheDriverWithItsRemedies() {
        for (int seed = 0; seed < 10; seed++) {
            TaskOutcome<String> all = run(seed, Ending.SUCCESS, Ending.UNAVAILABLE, Ending.SUCCESS);
            assertThatThrownBy(all::orThrow)
                    .hasMessage("on an executor, the GPU is full: stop other jobs, or use the CPU")
                    .isInstanceOfSatisfying(UnavailableException.class, failure -> {
                        assertThat(failure.remedies()).containsExactly(Remedy.USE_CPU);
                        assertThat(failure.shortage()).contains(SHORTAGE);
                    });
        }
    }

    @Test
    void anExhaustedHeapNamesSparksSetting() {
        assertThatThrownBy(run(0, Ending.OUT_OF_MEMORY)::orThrow)
                .isInstanceOf(UnavailableException.class)
                .hasMessageStartingWith("on an executor, memory ran out: raise spark.executor.memory");
    }
}
