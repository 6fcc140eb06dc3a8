package dev.lockstep.spark.wave;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.spark.task.Effort;
import org.junit.jupiter.api.Test;

class PaceTest {
    private final Pace pace = new Pace(100, 4);

    @Test
    void theFirstTasksHaveTheFirstSize() {
        assertThat(pace.next(1e9, 4)).isEqualTo(100);
        assertThat(pace.next(150, 4)).isEqualTo(100);
        assertThat(pace.tasks(4)).isEqualTo(4);
    }

    @Test
    void tasksTakeSixSecondsAndShrinkTowardsTheEnd() {
        pace.hear(Effort.ofTask(100, false, 0.125, ""));
        assertThat(pace.next(1e9, 4)).isEqualTo(4800);
        assertThat(pace.next(8000, 4)).isEqualTo(1000);
        assertThat(pace.next(10, 4)).isEqualTo(300);
    }

    @Test
    void tasksOnGpusAloneAreStretched() {
        pace.hear(Effort.ofTask(600, true, 6, ""));
        assertThat(pace.next(1e9, 1)).isEqualTo(2400);
    }

    @Test
    void inAMixTheSlowestSetsTheSizeAndTheFastestGetMoreTasks() {
        pace.hear(Effort.ofTask(600, false, 6, "").plus(Effort.ofTask(5400, true, 6, "")));
        assertThat(pace.next(1e9, 2)).isEqualTo(600);
        assertThat(pace.tasks(2)).isEqualTo(10);
    }
}
