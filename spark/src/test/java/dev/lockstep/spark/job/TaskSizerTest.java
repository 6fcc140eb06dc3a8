package dev.lockstep.spark.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.spark.task.TaskStatistics;
import org.junit.jupiter.api.Test;

class TaskSizerTest {
    private final TaskSizer sizer = new TaskSizer(100, 4);

    @Test
    void theFirstTasksHaveTheFirstSize() {
        assertThat(sizer.nextTaskSize(1e9, 4)).isEqualTo(100);
        assertThat(sizer.nextTaskSize(150, 4)).isEqualTo(100);
        assertThat(sizer.tasksPerRound(4)).isEqualTo(4);
    }

    @Test
    void tasksTakeSixSecondsAndShrinkTowardsTheEnd() {
        sizer.update(TaskStatistics.ofTask(100, false, 0.125, ""));
        assertThat(sizer.nextTaskSize(1e9, 4)).isEqualTo(4800);
        assertThat(sizer.nextTaskSize(8000, 4)).isEqualTo(1000);
        assertThat(sizer.nextTaskSize(10, 4)).isEqualTo(300);
    }

    @Test
    void tasksAreLongerWhenAllRunOnGpus() {
        sizer.update(TaskStatistics.ofTask(600, true, 6, ""));
        assertThat(sizer.nextTaskSize(1e9, 1)).isEqualTo(2400);
    }

    @Test
    void inAMixTheSlowestSetsTheSizeAndTheFastestGetMoreTasks() {
        sizer.update(TaskStatistics.ofTask(600, false, 6, "").plus(TaskStatistics.ofTask(5400, true, 6, "")));
        assertThat(sizer.nextTaskSize(1e9, 2)).isEqualTo(600);
        assertThat(sizer.tasksPerRound(2)).isEqualTo(10);
    }
}
