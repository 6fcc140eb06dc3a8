package dev.lockstep.pricing.program;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lockstep.pricing.engine.reference.ScalarInterpreter;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class ForwardDerivativeTest {
    private static Real randomStep(SplittableRandom random, Real a, Real b) {
        return switch (random.nextInt(8)) {
            case 0 -> a.plus(b);
            case 1 -> a.minus(b.times(0.3f));
            case 2 -> a.fma(b, a).times(0.3f);
            case 3 -> a.over(b.squared().plus(1));
            case 4 -> a.squared().plus(1).sqrt();
            case 5 -> a.squared().times(-1).exp();
            case 6 -> a.times(b).squared().plus(2).log();
            default -> a.max(b.plus(0.37f));
        };
    }

    /** Returns the value and the derivative of a random program that has a loop. */
    private static double[] run(long seed, double at) {
        var random = new SplittableRandom(seed);
        var recorder = new ProgramRecorder();
        Real x = recorder.parameter(at);
        List<Variable> variables = List.of(recorder.variable(x), recorder.variable(0.5f), recorder.variable(-0.2f));
        recorder.repeat(3, () -> {
            for (int i = 0; i < 4; i++) {
                variables
                        .get(random.nextInt(3))
                        .set(randomStep(
                                random,
                                variables.get(random.nextInt(3)).get(),
                                variables.get(random.nextInt(3)).get()));
            }
        });
        Real value = variables.get(1).get().plus(variables.get(2).get());
        return new ScalarInterpreter(recorder.finish(List.of(value, recorder.derivative(value, x)), false), true)
                .run(ScalarInterpreter.MEDIANS);
    }

    @Test
    void equalsTheFiniteDifferenceOfRandomPrograms() {
        int sloped = 0;
        for (long seed = 0; seed < 500; seed++) {
            double slope = (run(seed, 0.7 + 1e-6)[0] - run(seed, 0.7 - 1e-6)[0]) / 2e-6;
            assertThat(run(seed, 0.7)[1]).as("seed %d", seed).isCloseTo(slope, within(1e-6 * (1 + Math.abs(slope))));
            sloped += slope == 0 ? 0 : 1;
        }
        assertThat(sloped).isGreaterThan(250);
    }
}
