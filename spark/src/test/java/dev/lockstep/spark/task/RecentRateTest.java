package dev.lockstep.spark.task;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class RecentRateTest {
    private final RecentRate recentRate = new RecentRate();

    private double rate(double work, double seconds) {
        return recentRate
                .smooth(TaskStatistics.ofTask(work, false, seconds, ""))
                .slowestRate();
    }

    @Test
    void aStallInOneShortTaskDoesNotMakeABackendSlow() {
        for (int task = 0; task < 1000; task++) {
            rate(10, 0.01);
        }
        assertThat(rate(10, 1.01)).isBetween(750.0, 1000.0);
    }

    @Test
    void aBackendThatStaysSlowIsSoonReportedAsSlow() {
        rate(6000, 6);
        rate(600, 6);
        rate(600, 6);
        assertThat(rate(600, 6)).isBetween(100.0, 150.0);
    }

    @Test
    void aSlowStartIsNotHeldAgainstAFastTask() {
        assertThat(rate(10, 2)).isEqualTo(5);
        assertThat(rate(6000, 6)).isEqualTo(1000);
    }

    @Test
    void aTaskTooShortToMeasureHasNoRate() {
        assertThat(rate(0, 0)).isInfinite();
        assertThat(rate(10, 0.5)).isInfinite();
    }
}
