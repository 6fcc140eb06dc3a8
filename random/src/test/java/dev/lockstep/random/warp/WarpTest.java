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

class WarpTest {
    private final SplittableRandom dice = new SplittableRandom(1);

    private int[] anyState(WarpSet set) {
        return dice.ints((set.depth() + 2L) * WarpSet.LANES).toArray();
    }

    @ParameterizedTest
    @MethodSource(Shipped.SETS)
    void everyShippedSetHasFullPeriod(WarpSet set) {
        assertThat(set.hasFullPeriod()).isTrue();
        var warp = new Warp(set, anyState(set));
        int[] start = warp.words.rows();
        BigInteger period = BigInteger.ONE.shiftLeft(set.stateBits()).subtract(BigInteger.ONE);
        warp.skip(period.subtract(BigInteger.TEN));
        assertThat(warp.words.rows()).isNotEqualTo(start);
        warp.fillPlainly(new int[10 * WarpSet.LANES], 0, 10);
        assertThat(warp.words.rows()).isEqualTo(start);
    }

    @ParameterizedTest
    @MethodSource(Shipped.SETS)
    void vectorsGiveWhatThePlainStepGives(WarpSet set) {
        assumeTrue(Vectors.usable(), "needs 256-bit vectors");
        int[] state = anyState(set);
        var plain = new Warp(set, state);
        var vectors = new Warp(set, state);
        for (int round = 0; round < 200; round++) {
            int rows = dice.nextInt(40);
            int offset = dice.nextInt(9);
            int[] expected = new int[offset + rows * WarpSet.LANES + 9];
            int[] actual = expected.clone();
            plain.fillPlainly(expected, offset, rows);
            VectorSteps.fill(vectors, actual, offset, rows);
            assertThat(actual).isEqualTo(expected);
        }
        assertThat(vectors.state()).isEqualTo(plain.state());
    }

    @ParameterizedTest
    @MethodSource(Shipped.SETS)
    void aFillLongEnoughToCompileTheVectorCodeGivesTheSame(WarpSet set) {
        int[] state = anyState(set);
        var plain = new Warp(set, state);
        var fast = new Warp(set, state);
        int rows = 1000;
        int[] expected = new int[rows * WarpSet.LANES];
        int[] actual = expected.clone();
        for (int round = 0; round < 1500; round++) {
            plain.fillPlainly(expected, 0, rows);
            fast.fill(actual, 0, rows);
            assertThat(Arrays.mismatch(actual, expected)).isEqualTo(-1);
        }
    }

    @ParameterizedTest
    @CsvSource({"1024, 5638", "2048, 5888", "4096, 38137"})
    void theShippedSetsAreCandidatesOfTheSearch(int stateBits, long candidate) {
        assertThat(Shipped.sets().map(Named::getPayload).map(WarpSet::toString))
                .contains(Search.candidate(stateBits, 1, candidate).toString());
    }

    @Test
    void theSearchRanksTheDefaultFirstOnAnyNumberOfThreads() {
        List<Search.Found> found = Search.run(1024, 1, 2, 3, Monitor.NONE);
        assertThat(found).extracting(Search.Found::candidate).containsExactly(5638L, 2149L);
        assertThat(found.getFirst().diffusion()).isLessThan(found.getLast().diffusion());
        assertThat(Search.run(1024, 1, 1, 1, Monitor.NONE))
                .extracting(Search.Found::candidate)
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
        assertThat(Search.run(4096, 1, 1000, 2, cancelled)).isEmpty();
    }
}
