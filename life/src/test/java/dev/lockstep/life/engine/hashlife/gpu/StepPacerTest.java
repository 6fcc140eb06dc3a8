package dev.lockstep.life.engine.hashlife.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;

/** Paces runs in which a step's time is a known function of its length. */
class StepPacerTest {
    private record Run(int steps, double longestSeconds) {}

    private static Run run(double generations, DoubleUnaryOperator secondsOfStep) {
        var pacer = new StepPacer();
        double length = 16;
        double longest = 0;
        int steps = 0;
        for (double left = generations; left > 0; steps++) {
            double step = Math.min(length, left);
            double seconds = secondsOfStep.applyAsDouble(step);
            left -= step;
            longest = Math.max(longest, seconds);
            length *= pacer.holdsLengthAfter(step, Math.round(1e8 * seconds), seconds, left) ? 1 : 2;
        }
        return new Run(steps, longest);
    }

    @Test
    void stepsWhoseTimeFollowsTheirLengthStayUnderASecond() {
        assertThat(run(3e7, length -> length * 1e-6).longestSeconds()).isBetween(0.5, 1.0);
    }

    @Test
    void slowStepsKeepDoublingIfLongerOnesCostNoMore() {
        assertThat(run(Math.pow(2, 30) - 16, _ -> 3).steps()).isEqualTo(26);
    }

    @Test
    void aRunThatRepeatsOnlyLaterStillGetsItsLongSteps() {
        assertThat(run(1e30, length -> Math.min(length, 1e8) * 1e-6).steps()).isLessThan(100);
    }
}
