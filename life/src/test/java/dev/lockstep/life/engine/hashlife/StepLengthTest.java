package dev.lockstep.life.engine.hashlife;

import static java.math.BigInteger.ONE;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Checks how steps grow, and how they shrink when memory is short. */
class StepLengthTest {
    private static final BigInteger FAR = ONE.shiftLeft(100);

    private final StepLength length = new StepLength();

    private List<Integer> take(boolean... collected) {
        var steps = new ArrayList<Integer>();
        for (boolean needed : collected) {
            BigInteger step = length.next(FAR);
            steps.add(step.intValueExact());
            length.lengthenAfter(step, needed);
        }
        return steps;
    }

    @Test
    void aHalvedStepDoublesAgainOnlyAfterStepsWithoutCollections() {
        assertThat(take(false, false, false)).containsExactly(16, 32, 64);
        assertThat(length.shortenBelow(length.next(FAR))).isTrue();
        assertThat(take(false, true, false, false, false, false)).containsExactly(64, 64, 64, 64, 64, 128);
    }

    @Test
    void aStepThatIsCutShortByTheRunsEndLengthensNothing() {
        length.lengthenAfter(length.next(BigInteger.TEN), false);
        assertThat(take(false)).containsExactly(16);
    }

    @Test
    void oneGenerationIsTheShortestStep() {
        assertThat(length.shortenBelow(BigInteger.TWO)).isTrue();
        assertThat(length.shortenBelow(length.next(FAR))).isFalse();
    }

    @Test
    void onlyManyCollectionsShowThatAFarRunWouldNeverEnd() {
        assertThat(length.wouldNeverEnd(FAR)).isFalse();
        for (int i = 0; i < 1000; i++) {
            length.recordCollection();
        }
        assertThat(length.wouldNeverEnd(FAR)).isTrue();
        assertThat(length.wouldNeverEnd(ONE.shiftLeft(20))).isFalse();
    }
}
