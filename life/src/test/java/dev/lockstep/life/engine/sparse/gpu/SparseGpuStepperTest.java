package dev.lockstep.life.engine.sparse.gpu;

import dev.lockstep.life.Soup;
import dev.lockstep.life.engine.FastStepperContract;
import dev.lockstep.life.engine.GpuJobs;
import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.Jobs;
import dev.lockstep.life.engine.Stepper;
import dev.lockstep.life.engine.StepperContract;
import dev.lockstep.life.engine.TransitionCases;
import dev.lockstep.runtime.Needs;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs the contract with tiles of either size, and compares them with the reference on every grid that they support.
 */
@Tag("gpu")
@ParameterizedClass(name = "tiles of level {0}")
@ValueSource(ints = {6, 7})
class SparseGpuStepperTest extends StepperContract {
    /** A soup of this rule never settles and grows at the speed of light, so every cell is sensitive to an error. */
    private static final String CHAOTIC = "B1357/S02468";

    private final int level;

    SparseGpuStepperTest(int level) {
        this.level = level;
    }

    @Override
    protected Stepper open(Job job) {
        int planes = job.transition().planes();
        // A large tile of more planes would not fit a block's shared memory, and the engine never chooses one.
        return new SparseGpuStepper(
                Needs.gpu(), job, planes > 3 ? TileShape.choose(planes) : new TileShape(level, planes));
    }

    @Tag("sanitizer")
    @ParameterizedTest
    @ValueSource(strings = {"T0,0", "T6,4", "T133,70", "P133,70"})
    void equalsTheReferenceUnderEveryCaseOfTransition(String grid) {
        TransitionCases.compareOn(grid, 70, this::open, 1, 19);
    }

    /** The lengths lie around the halo, a word, a tile, and a last tile that is shorter than the halo. */
    @ParameterizedTest
    @ValueSource(
            ints = {
                1, 2, 3, 15, 16, 17, 31, 32, 33, 45, 63, 64, 65, 79, 80, 81, 127, 128, 129, 143, 144, 145, 256, 257, 391
            })
    void equalsTheReferenceWithASideOfThisLength(int length) {
        for (String grid : List.of("T%d,0", "T0,%d", "P%d,0", "P0,%d", "T%d,%<d", "P%d,%<d", "T%d,37")) {
            String rule = CHAOTIC + ":" + grid.formatted(length);
            FastStepperContract.compare(GpuJobs.patch(rule, 140, length), rule, this::open, 1, 50);
        }
    }

    @Tag("sanitizer")
    @ParameterizedTest
    @ValueSource(
            strings = {
                "B3/S23",
                "B3/S23:T0,1",
                "B3/S23:T131,133",
                "B3/S23:P45,0",
                "B013/S2",
                "B013/S2:P70,0",
                "345/2/4:T45,0"
            })
    void equalsTheReferenceUnderThisRule(String rule) {
        FastStepperContract.compare(GpuJobs.patch(rule, 70, 3), rule, this::open, 1, 1, 1, 1, 64);
    }

    /** Most tiles sleep or are absent, and gliders and debris must wake them, across seams too. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "B3/S23",
                "B3/S23:T389,263",
                "B3/S23:T257,400",
                "B3/S23:T0,259",
                "B3/S23:T515,0",
                "B3/S23:P300,270",
                "B3/S23:T2000000000,1999999875",
                "B3/S23:P2000000000,1999999875"
            })
    void wakesWhatSleepsWhateverTheLengthsOfTheSteps(String rule) {
        for (int seed = 0; seed < 3; seed++) {
            FastStepperContract.compare(
                    GpuJobs.patch(rule, 48, seed), rule, this::open, 600, 1, 1, 1, 1, 1, 7, 7, 7, 7, 15, 2, 15, 2, 901);
        }
    }

    @Test
    @Tag("sanitizer")
    void drawsTheReferencesSoupAnywhereOnAGrid() {
        for (var soup : List.of(new Soup(150, 70, 0.3, -1), new Soup(67, 33, 0.3125, 1L << 40), new Soup(1, 1, 1, 0))) {
            for (String grid : List.of("T0,0", "T150,70", "T0,301", "T333,0")) {
                FastStepperContract.compare(Jobs.of("B3/S23:" + grid, soup), soup + grid, this::open, 3);
            }
        }
    }
}
