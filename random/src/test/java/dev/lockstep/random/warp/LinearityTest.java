package dev.lockstep.random.warp;

import static dev.lockstep.random.warp.WarpParameters.LANES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.random.Generator;
import dev.lockstep.random.gf2.Polynomials;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.SplittableRandom;
import java.util.function.ToIntBiFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Looks for faults that SmallCrush misses. Each test is also shown to catch a generator that has the fault. */
@ParameterizedClass
@MethodSource(CatalogueSets.SETS)
class LinearityTest {
    private static final int ROWS = 1 << 15;
    private static final int MAX_LAG = 5 * LANES;

    /** The tests compute about 1e4 z-scores. By chance, one of them exceeds this limit once in 1e5 runs. */
    private static final double MAX_SCORE = 6;

    private final WarpParameters set;

    LinearityTest(WarpParameters set) {
        this.set = set;
    }

    private int[] output(long stream) {
        int[] words = new int[ROWS * LANES];
        Generator.of("warp" + set.stateBits()).stream(1, stream).fill(words);
        return words;
    }

    private int[] unmixed(long stream) {
        return fromState(stream, Recurrence::newest);
    }

    private int[] sumsOfTwoLanes() {
        return fromState(0, (state, lane) -> state.newest(lane) + state.newest(WarpParameters.source(lane)));
    }

    private int[] fromState(long stream, ToIntBiFunction<Recurrence, Integer> output) {
        var state = new Recurrence(
                set,
                new SplittableRandom(stream).ints((long) set.depth() * LANES).toArray());
        int[] words = new int[ROWS * LANES];
        for (int row = 0; row < ROWS; row++, state.step()) {
            for (int lane = 0; lane < LANES; lane++) {
                words[row * LANES + lane] = output.applyAsInt(state, lane);
            }
        }
        return words;
    }

    @Test
    void noBitsOfAnyLanesInSuccessiveStepsSumToAConstant() {
        assertThat(relations(output(0))).isZero();
        assertThat(relations(unmixed(0))).isGreaterThan(1000);
        assertThat(relations(sumsOfTwoLanes())).isPositive();
    }

    /** The linear relations among the bits of a window that is one row longer than the state. */
    private int relations(int[] words) {
        int window = (set.depth() + 1) * LANES;
        int bits = window * Integer.SIZE;
        var basis = new HashMap<Integer, BitSet>();
        for (int sample = 1; sample <= bits + 64; sample++) {
            var vector = new BitSet(bits);
            for (int bit = 0; bit < bits; bit++) {
                int word = bit / Integer.SIZE;
                vector.set(bit, ((words[sample * window + word] ^ words[word]) >>> bit & 1) != 0);
            }
            while (basis.containsKey(vector.length())) {
                vector.xor(basis.get(vector.length()));
            }
            if (!vector.isEmpty()) {
                basis.put(vector.length(), vector);
            }
        }
        return bits - basis.size();
    }

    /** The linear complexity of n random bits is within d of n / 2, except with a probability of 4^-d. */
    @Test
    void theLowestBitOfEveryLaneHasFullLinearComplexity() {
        int[] output = output(0);
        assertThat(IntStream.range(0, LANES).map(lane -> complexity(output, lane)))
                .allMatch(complexity -> Math.abs(complexity - ROWS / 2) <= 10);
        assertThat(complexity(unmixed(0), 0)).isEqualTo(set.stateBits());
        assertThat(complexity(sumsOfTwoLanes(), 0)).isEqualTo(set.stateBits());
    }

    private static int complexity(int[] words, int lane) {
        var bits = new BitSet();
        for (int row = 0; row < ROWS; row++) {
            bits.set(row, (words[row * LANES + lane] & 1) != 0);
        }
        return Polynomials.degree(Polynomials.minimal(bits, ROWS));
    }

    @Test
    void streamsAreUncorrelatedAtEveryLag() {
        int[] first = output(0);
        for (long other : new long[] {1, 1L << 32}) {
            assertThat(worstScore(first, output(other), 0)).isLessThan(MAX_SCORE);
            assertThat(worstScore(output(other), first, 0)).isLessThan(MAX_SCORE);
        }
        int[] overlapping = Arrays.copyOfRange(first, 3 * LANES, first.length + 3 * LANES);
        assertThat(worstScore(overlapping, first, 0)).isGreaterThan(100);
    }

    /** The XOR of two linear streams is itself a linear stream, so its values at one position predict those at others. */
    @Test
    void theDifferenceOfTwoStreamsIsUncorrelatedAtEveryLag() {
        int[] mixed = difference(output(0), output(1));
        assertThat(worstScore(mixed, mixed, 1)).isLessThan(MAX_SCORE);
        int[] linear = difference(unmixed(0), unmixed(1));
        assertThat(worstScore(linear, linear, 1)).isGreaterThan(100);
    }

    private static int[] difference(int[] a, int[] b) {
        return IntStream.range(0, a.length).map(i -> a[i] ^ b[i]).toArray();
    }

    /** Returns the largest bit correlation between the words of a and later words of b, in standard deviations. */
    private static double worstScore(int[] a, int[] b, int firstLag) {
        int count = a.length - MAX_LAG;
        double worst = 0;
        for (int lag = firstLag; lag <= MAX_LAG; lag++) {
            int differing = 0;
            for (int i = 0; i < count; i++) {
                differing += Integer.bitCount(a[i] ^ b[i + lag]);
            }
            worst = Math.max(worst, Math.abs(differing - 16.0 * count) / Math.sqrt(8.0 * count));
        }
        return worst;
    }
}
