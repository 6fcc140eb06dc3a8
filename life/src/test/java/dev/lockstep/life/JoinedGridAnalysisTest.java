package dev.lockstep.life;

import static dev.lockstep.life.Analysis.Kind.OSCILLATOR;
import static dev.lockstep.life.Analysis.Kind.SPACESHIP;
import static dev.lockstep.life.Analysis.Kind.STABILIZES;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Tests that a spaceship keeps its own period and displacement on a grid whose joined edges bring it back to its place.
 */
class JoinedGridAnalysisTest {
    /** A pattern that becomes a glider, which flies south-west. */
    private static final String PREDECESSOR = "3bo$bo$o2bo$2obo!";

    private static Analysis analyse(String rule, String rle) throws IOException {
        return Analysis.of(Pattern.parse("x = 4, y = 4, rule = " + rule + "\n" + rle));
    }

    private static List<Long> motion(Analysis analysis) {
        return List.of(analysis.period(), analysis.dx(), analysis.dy()).stream()
                .map(OptionalLong::orElseThrow)
                .toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"T24,16", "T1000,999", "T24+5,16", "T24,16-3", "T0,16", "T24,0", "K24*,16", "K24,16*+1", "C40,16"
            })
    void whatBecomesAGliderOnThePlaneDoesSoAtTheSameGeneration(String grid) throws IOException {
        Analysis analysis = analyse("B3/S23:" + grid, PREDECESSOR);
        assertThat(analysis.kind()).isEqualTo(STABILIZES);
        assertThat(motion(analysis)).containsExactly(4L, -1L, 1L);
        assertThat(analysis.lifespan()).isEqualTo(analyse("B3/S23", PREDECESSOR).lifespan());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            B3/S23:T5,5          | bo$2bo$3o!                      | 4 |  1 |  1
            B3/S23:T20+7,20      | bo$2bo$3o!                      | 4 |  1 |  1
            B3/S23:K20*,21       | bo$2bo$3o!                      | 4 |  1 |  1
            B3/S23:K20,20*       | bo2bo$o$o3bo$4o!                | 4 | -2 |  0
            B3/S23:C30,30        | bo2bo$o$o3bo$4o!                | 4 | -2 |  0
            B3/S23:S40           | 10$bo2bo$o$o3bo$4o!             | 4 | -2 |  0
            B3/S23:P0,20         | bo2bo$o$o3bo$4o!                | 4 | -2 |  0
            B3/S23:T16,16        | bo$2bo$3o4$7bo$8bo$6b3o!        | 4 |  1 |  1
            LifeHistory:K20*,20  | BA$2BA$3A!                      | 4 |  1 |  1
            /2/3:T8,9            | 2A$2B!                          | 1 |  0 | -1
            /2/4:T4,9            | AA$BB$CC!                       | 1 |  0 | -1
            """)
    void aSpaceshipKeepsItsOwnPeriodAndDisplacement(String rule, String rle, long period, long dx, long dy)
            throws IOException {
        Analysis analysis = analyse(rule, rle);
        assertThat(analysis.kind()).isEqualTo(SPACESHIP);
        assertThat(motion(analysis)).containsExactly(period, dx, dy);
    }

    /** Under this rule each cell takes its western neighbour's state, so even a pattern with no gap moves. */
    @Test
    void aWaveThatReachesRoundTheTorusMoves() throws IOException {
        assertThat(motion(analyse("MAPAP8A/w:T7,3", "#CXRLE Pos=-3,-1\n4o$3b4o$o2bo!")))
                .containsExactly(1L, 1L, 0L);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            B3/S23:T12,12   | 7bo$3o4bo$7bo!      | 2
            B3/S23:T4,4     | 4o$4o!              | 2
            B3/S23:K12*,12  | 3o!                 | 2
            B3/S23:T24,24   | bo$2bo$3o9b2o$12b2o! | 96
            """)
    void whatDoesNotMoveAsAWholeOscillates(String rule, String rle, long period) throws IOException {
        Analysis analysis = analyse(rule, rle);
        assertThat(analysis.kind()).isEqualTo(OSCILLATOR);
        assertThat(motion(analysis)).containsExactly(period, 0L, 0L);
    }
}
