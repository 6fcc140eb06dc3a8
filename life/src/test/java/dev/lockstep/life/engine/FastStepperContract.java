package dev.lockstep.life.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.life.Soup;
import dev.lockstep.life.cells.Summary;
import dev.lockstep.life.engine.reference.ReferenceStepper;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.Sampled;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The tests that every engine but the reference must also pass: it must equal the reference, which is itself compared
 * with Golly.
 */
public abstract class FastStepperContract extends StepperContract {
    /** Every kind of edge. The two numbers are the width and the height. */
    public static final List<String> GRIDS = List.of(
            "T%d,%d",
            "P%d,%d", "T%d+5,%d", "T%d,%d-3", "K%d*,%d", "K%d*+1,%d", "K%d,%d*", "K%d,%d*+1", "C%d,%d", "S%d");

    /** A soup of this rule never settles, so every cell stays sensitive to an error. */
    private static final String CHAOTIC = "B1357/S02468";

    /**
     * The widths lie around the end of a word, of a vector of each width, and of a warp's strip in each kernel shape.
     */
    @ParameterizedTest
    @ValueSource(
            ints = {
                1, 2, 3, 7, 8, 9, 31, 32, 33, 47, 48, 49, 63, 64, 65, 111, 112, 113, 120, 127, 128, 129, 239, 240, 241,
                383, 384, 385, 511, 512, 513
            })
    @Sampled(oneIn = 3)
    void equalsTheReferenceAtThisWidth(int width) {
        compare("B3/S23:T" + width + ",19");
        compare(CHAOTIC + ":K" + width + ",19*");
        compare(CHAOTIC + ":P" + width + ",19");
    }

    /** The heights lie around the GPU's 32 slabs, the side of a leaf, and the depth of a halo. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 15, 16, 17, 31, 32, 33, 63, 64, 65, 97, 255, 256, 257, 993})
    @Sampled(oneIn = 3)
    void equalsTheReferenceAtThisHeight(int height) {
        compare("B3/S23:T21," + height);
        compare(CHAOTIC + ":P21," + height);
    }

    @Tag("sanitizer")
    @ParameterizedTest
    @FieldSource("GRIDS")
    @Sampled(oneIn = 3)
    void equalsTheReferenceOnThisGrid(String grid) {
        for (int[] size : new int[][] {{1, 1}, {2, 3}, {6, 4}, {64, 10}, {71, 66}}) {
            compare(CHAOTIC + ":" + grid.formatted(size[0], size[1]));
        }
    }

    /**
     * The rules cover two phases, two planes, a rule that a mirror changes, and boundary cells that reach only some
     * neighbours.
     */
    @Tag("sanitizer")
    @ParameterizedTest
    @ValueSource(
            strings = {
                "B013/S2:T70,45",
                "B013/S2:P70,45",
                "345/2/4:K70*,45",
                "345/2/4:P70,45",
                "B24/S35H:C70,45",
                "B24/S35H:S45",
                "B2/S013VHistory:T70,45",
                "B/S0123456HHistory:K70*,45"
            })
    @Sampled(oneIn = 3)
    void equalsTheReferenceUnderThisRule(String rule) {
        compare(rule);
    }

    @Test
    @Tag("sanitizer")
    void drawsTheReferencesSoupAnywhereOnAGrid() {
        for (var soup : List.of(new Soup(150, 70, 0.3, -1), new Soup(67, 33, 0.3125, 1L << 40), new Soup(1, 1, 1, 0))) {
            compare(Jobs.of("B3/S23:T150,70", soup), soup.toString(), this::open, 3);
        }
    }

    @Tag("sanitizer")
    @ParameterizedTest
    @FieldSource("GRIDS")
    @Sampled(oneIn = 5)
    void equalsTheReferenceUnderEveryCaseOfTransition(String grid) {
        TransitionCases.compareOn(grid.formatted(6, 4), 6, this::open, 1, 4);
        TransitionCases.compareOn(grid.formatted(130, 52), 130, this::open, 1, 9);
    }

    private void compare(String rule) {
        // This takes a single step, several whole passes of any engine, and a part of a pass.
        compare(Jobs.filled(rule, rule.hashCode()), rule, this::open, 1, 35);
    }

    /**
     * Compares an engine with the reference when it is loaded, and after advancing by each number of generations in
     * turn.
     */
    public static void compare(Job job, String name, Function<Job, Stepper> open, int... steps) {
        try (Stepper reference = new ReferenceStepper(job);
                Stepper stepper = open.apply(job)) {
            assertSame(stepper, reference, name);
            for (int step : steps) {
                reference.advance(step, Monitor.NONE);
                stepper.advance(step, Monitor.NONE);
                assertSame(stepper, reference, name);
            }
        }
    }

    public static void assertSame(Stepper stepper, Stepper trusted, String name) {
        Summary expected = trusted.summary();
        assertThat(stepper.snapshot().summary())
                .as("%s, snapshot at %d", name, trusted.generations())
                .isEqualTo(expected);
        assertThat(stepper.summary())
                .as("%s, measured at %d", name, trusted.generations())
                .isEqualTo(expected);
    }
}
