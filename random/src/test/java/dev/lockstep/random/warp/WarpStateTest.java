package dev.lockstep.random.warp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.lockstep.runtime.Monitor;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class WarpStateTest {
    private final SplittableRandom testRandom = new SplittableRandom(1);

    private int[] anyState(WarpParameters set) {
        return testRandom.ints((set.depth() + 2L) * WarpParameters.LANES).toArray();
    }

    @ParameterizedTest
    @MethodSource(CatalogueSets.SETS)
    void everyShippedSetHasFullPeriod(WarpParameters set) {
        assertThat(set.hasFullPeriod()).isTrue();
        var warp = new WarpState(set, anyState(set));
        int[] start = warp.words.rows();
        BigInteger period = BigInteger.ONE.shiftLeft(set.stateBits()).subtract(BigInteger.ONE);
        warp.skip(period.subtract(BigInteger.TEN));
        assertThat(warp.words.rows()).isNotEqualTo(start);
        warp.fillScalar(new int[10 * WarpParameters.LANES], 0, 10);
        assertThat(warp.words.rows()).isEqualTo(start);
    }

    @ParameterizedTest
    @MethodSource(CatalogueSets.SETS)
    void vectorsGiveWhatThePlainStepGives(WarpParameters set) {
        assumeTrue(VectorSupport.usable(), "needs 256-bit vectors");
        int[] state = anyState(set);
        var plain = new WarpState(set, state);
        var vectors = new WarpState(set, state);
        for (int round = 0; round < 200; round++) {
            int rows = testRandom.nextInt(40);
            int offset = testRandom.nextInt(9);
            int[] expected = new int[offset + rows * WarpParameters.LANES + 9];
            int[] actual = expected.clone();
            plain.fillScalar(expected, offset, rows);
            VectorSteps.fill(vectors, actual, offset, rows);
            assertThat(actual).isEqualTo(expected);
        }
        assertThat(vectors.state()).isEqualTo(plain.state());
    }

    @ParameterizedTest
    @MethodSource(CatalogueSets.SETS)
    void aFillLongEnoughToCompileTheVectorCodeGivesTheSame(WarpParameters set) {
        int[] state = anyState(set);
        var plain = new WarpState(set, state);
        var fast = new WarpState(set, state);
        int rows = 1000;
        int[] expected = new int[rows * WarpParameters.LANES];
        int[] actual = expected.clone();
        for (int round = 0; round < 1500; round++) {
            plain.fillScalar(expected, 0, rows);
            fast.fill(actual, 0, rows);
            assertThat(Arrays.mismatch(actual, expected)).isEqualTo(-1);
        }
    }

    @ParameterizedTest
    @CsvSource({"1024, 5638", "2048, 5888", "4096, 38137"})
    void theShippedSetsAreCandidatesOfTheSearch(int stateBits, long candidate) {
        assertThat(CatalogueSets.sets().map(Named::getPayload).map(WarpParameters::toString))
                .contains(ParameterSearch.candidate(stateBits, 1, candidate).toString());
    }

    @Test
    void theSearchRanksTheDefaultFirstOnAnyNumberOfThreads() {
        List<ParameterSearch.Found> found = ParameterSearch.run(1024, 1, 2, 3, Monitor.NONE);
        assertThat(found).extracting(ParameterSearch.Found::candidate).containsExactly(5638L, 2149L);
        assertThat(found.getFirst().diffusion()).isLessThan(found.getLast().diffusion());
        assertThat(ParameterSearch.run(1024, 1, 1, 1, Monitor.NONE))
                .extracting(ParameterSearch.Found::candidate)
                .containsExactly(2149L);
    }

    @Test
    void aCancelledSearchEnds() {
        var cancelled = new Monitor() {
            @Override
            public boolean cancelled() {
                return true;
            }
        };
        assertThat(ParameterSearch.run(4096, 1, 1000, 2, cancelled)).isEmpty();
    }
}
