package dev.lockstep.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.lockstep.runtime.Profile.Phase;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class ProfileTest {
    private static final Duration WORK = Duration.ofMillis(5);

    private final Profile profile = new Profile();

    private static void work() {
        long start = System.nanoTime();
        while (System.nanoTime() - start < WORK.toNanos()) {
            Thread.onSpinWait();
        }
    }

    @Test
    void addsUpEachPhaseApart() {
        profile.add(Phase.READ, Duration.ofSeconds(1));
        profile.add(Phase.READ, Duration.ofSeconds(2));
        assertThat(profile.time(Phase.READ)).hasSeconds(3);
        assertThat(profile.time(Phase.WRITE)).isZero();
        assertThat(profile.seconds()).containsEntry("read", 3.0).containsEntry("write", 0.0);
        assertThat(profile.toString().lines()).contains("read          3.000  100.0%");
    }

    @Test
    void countsNestedTimeOnce() {
        long start = System.nanoTime();
        profile.run(Phase.KERNELS, () -> {
            for (int i = 0; i < 20; i++) {
                profile.run(Phase.COMPILE, ProfileTest::work);
            }
        });
        Duration passed = Duration.ofNanos(System.nanoTime() - start);
        assertThat(profile.time(Phase.COMPILE)).isGreaterThanOrEqualTo(WORK.multipliedBy(20));
        assertThat(profile.time(Phase.KERNELS)).isBetween(Duration.ZERO, passed.minus(profile.time(Phase.COMPILE)));
    }

    @Test
    void countsWorkThatFails() {
        assertThatIllegalStateException()
                .isThrownBy(() -> profile.run(Phase.WRITE, () -> {
                    work();
                    throw new IllegalStateException();
                }));
        assertThat(profile.time(Phase.WRITE)).isGreaterThanOrEqualTo(WORK);
    }
}
