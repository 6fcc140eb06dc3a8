package dev.lockstep.random;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class DistributionTest {
    private static double value(Distribution distribution, long word) {
        return distribution
                .transform
                .kind()
                .number(distribution.transform.bits(word, word))
                .doubleValue();
    }

    @ParameterizedTest
    @MethodSource("dev.lockstep.random.Distributions#all")
    void allZeroAndAllOneWordsGiveValuesInRange(Distribution distribution) {
        List<Number> parameters = distribution.transform.parameters();
        double least = distribution.toString().startsWith("normal") ? -9.09 : 0;
        double most = switch (distribution.transform.kind()) {
            case UNIFORM, UNIFORM_DOUBLE -> Math.nextDown(1.0);
            case NORMAL, NORMAL_DOUBLE -> 9.09;
            case BINOMIAL -> parameters.getFirst().doubleValue();
            case INTEGER -> (double) (parameters.getFirst().longValue() - 1);
            case CHOICE -> parameters.size() - 1;
            case BITS, EXPONENTIAL, LOG_NORMAL, GAMMA, POISSON -> Double.MAX_VALUE;
        };
        for (long word : new long[] {0, 1, -1, -2, Long.MAX_VALUE, Long.MIN_VALUE, 0xFFFFFFFFL, 0xFFFFFFFFL << 32}) {
            assertThat(value(distribution, word)).as("word %x", word).isBetween(least, most);
        }
    }

    /** The counts are those of SciPy's ppf and isf at 2^-64. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "poisson:0 | 0 | 0",
                "poisson:1 | 0 | 20",
                "poisson:100 | 24 | 204",
                "binomial:7,1 | 7 | 7",
                "binomial:7,0 | 0 | 0",
                "binomial:32,0.5 | 0 | 32",
                "integer:6 | 0 | 5",
                "weights:0,1,1,0 | 1 | 2"
            })
    void theExtremeWordsGiveTheExtremeCounts(String text, double least, double most) {
        assertThat(value(Distribution.of(text), 0)).isEqualTo(least);
        assertThat(value(Distribution.of(text), -1)).isEqualTo(most);
    }

    /** Sobol points rely on this. */
    @ParameterizedTest
    @MethodSource("dev.lockstep.random.Distributions#all")
    void aLargerWordGivesNoSmallerValueUnlessItIsAGamma(Distribution distribution) {
        double[] values = LongStream.range(0, 4096)
                .mapToDouble(i -> value(distribution, i << 52 | 1L << 51))
                .toArray();
        double[] sorted = Arrays.stream(values).sorted().toArray();
        assertThat(Arrays.equals(values, sorted) || distribution.toString().startsWith("gamma"))
                .isTrue();
    }

    @ParameterizedTest
    @MethodSource("dev.lockstep.random.Distributions#all")
    void itsTextReadsBack(Distribution distribution) {
        assertThat(Distribution.of(distribution.toString()).transform.parameters())
                .isEqualTo(distribution.transform.parameters());
    }

    @Test
    void textIsReadAsPeopleWriteIt() {
        assertThat(Distribution.of(" Binomial: 1e3 , .25"))
                .isEqualTo(Distribution.binomial(1000, 0.25))
                .hasToString("binomial:1000,0.25");
        assertThat(Distribution.of("LOGNORMAL:-1,+2"))
                .isEqualTo(Distribution.logNormal(-1, 2))
                .hasToString("lognormal:-1,2");
        assertThat(Distribution.poisson(1e15)).hasToString("poisson:1e15").isNotEqualTo(Distribution.gamma(1e15));
        assertThat(Distribution.of("normal-double")).isEqualTo(Distribution.NORMAL_DOUBLE);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "cauchy | lognormal:MU,SIGMA, gamma:SHAPE",
                "gamma | write gamma:SHAPE",
                "gamma:2,5 | a point for decimals",
                "normal:0,1 | no parameters",
                "gamma:0 | above 0",
                "gamma:1e-999 | above 0",
                "gamma:NaN | is not a number",
                "gamma:2d | not a number",
                "poisson:-1 | from 0 to 1e15",
                "poisson:1e999999999 | from 0 to 1e15",
                "binomial:2.5,0.5 | whole number",
                "binomial:-1,0.5 | trials",
                "binomial:1000000000000001,0.5 | trials",
                "binomial:5,1.01 | from 0 to 1",
                "binomial:5, | not a number",
                "integer:0 | from 1",
                "integer:9223372036854775808 | below 2^63",
                "integer:1e999999999 | below 2^63",
                "lognormal:0,-1 | sigma",
                "lognormal:0,79 | too large for a double",
                "weights: | weights:W0",
                "weights:0,0 | above 0",
                "weights:1,-1 | index 1",
                "weights:1,1e999 | finite"
            })
    void refusesBadTextWithItsCause(String text, String cause) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Distribution.of(text))
                .withMessageContaining(cause);
    }

    @Test
    void refusesParametersThatAreNotFinite() {
        for (double bad : new double[] {Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY}) {
            for (ThrowingCallable call : List.<ThrowingCallable>of(
                    () -> Distribution.gamma(bad),
                    () -> Distribution.poisson(bad),
                    () -> Distribution.binomial(3, bad),
                    () -> Distribution.logNormal(bad, 1),
                    () -> Distribution.logNormal(0, bad),
                    () -> Distribution.weights(1, bad),
                    Distribution::weights)) {
                assertThatIllegalArgumentException().isThrownBy(call);
            }
        }
    }

    @Test
    void damagedTextIsReadOrRefusedAndNothingElse() {
        var testRandom = new SplittableRandom(1);
        String characters = "0159.,:-+eE x";
        int refused = 0;
        for (int round = 0; round < 3000; round++) {
            var text = new StringBuilder(
                    Distributions.USUAL.get(round % Distributions.USUAL.size()).toString());
            text.insert(
                    text.length() - testRandom.nextInt(4), characters.charAt(testRandom.nextInt(characters.length())));
            Distribution read;
            try {
                read = Distribution.of(text.toString());
            } catch (IllegalArgumentException e) {
                refused++;
                continue;
            }
            assertThat(value(read, testRandom.nextLong())).as("%s", text).isFinite();
        }
        assertThat(refused).isBetween(500, 2800);
    }

    @Test
    void weightsAreCopied() {
        double[] weights = {1, 0};
        Distribution first = Distribution.weights(weights);
        weights[1] = 1e9;
        assertThat(first).hasToString("weights:1,0");
        assertThat(value(first, -1)).isZero();
    }
}
