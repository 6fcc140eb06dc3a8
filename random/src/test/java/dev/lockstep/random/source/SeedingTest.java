package dev.lockstep.random.source;

import static dev.lockstep.random.source.RowSource.ROW;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.random.warp.CatalogueSets;
import dev.lockstep.random.warp.WarpParameters;
import dev.lockstep.random.warp.WarpState;
import java.math.BigInteger;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SeedingTest {
    /** The seed and the stream can be read back from any state, which proves that no two streams share a state. */
    @ParameterizedTest
    @MethodSource(CatalogueSets.SETS)
    void everyStateNamesItsSeedAndStream(WarpParameters set) {
        var testRandom = new SplittableRandom(1);
        for (int round = 0; round < 200; round++) {
            long seed = round < 2 ? -round : testRandom.nextLong();
            long stream = round < 2 ? 0 : testRandom.nextLong(Long.MAX_VALUE);
            int[] start = WarpSource.start(set, seed, stream);
            assertThat(start[0]).as("a state that is never all zeros").isOdd();
            var warp = new WarpState(set, start);
            warp.skip(BigInteger.valueOf(testRandom.nextInt(2000)));
            warp.fill(new int[3 * ROW], 0, 3);
            int[] state = warp.state();
            long[] named = new long[2];
            for (int lane = 0; lane < ROW; lane++) {
                int increment = state[state.length - ROW + lane];
                assertThat(increment).isOdd();
                named[lane / 16] |= (long) (increment >>> 1 & 15) << (lane % 16 * 4);
            }
            assertThat(named).containsExactly(seed, stream);
        }
    }
}
