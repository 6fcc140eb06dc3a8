package dev.lockstep.random.distribution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.junit.jupiter.api.Test;

/** Compares the transforms to doubles, word by word, with Apache Commons Statistics and the JDK. */
class DoubleTransformsTest {
    private static final NormalDistribution NORMAL = NormalDistribution.of(0, 1);
    private final SplittableRandom testRandom = new SplittableRandom(1);

    /** Words of every size below 2^63, and both ends of every piece of the normal's table. */
    private LongStream lowerWords() {
        return LongStream.concat(
                LongStream.range(0, 100_000).map(i -> testRandom.nextLong() >>> (1 + i % 63)),
                LongStream.range(0, 58 * 32)
                        .map(i -> (32 + i % 32) << (i / 32))
                        .flatMap(start -> LongStream.of(start, start - 1)));
    }

    @Test
    void aDoubleNormalIsTheQuantileOfItsWordAndIsSymmetric() {
        double worst = lowerWords()
                .mapToDouble(word -> {
                    double exact = NORMAL.inverseCumulativeProbability((word | 1) * 0x1p-64);
                    double error = Math.abs(DoubleNormal.of(word) - exact) / Math.max(1, Math.abs(exact));
                    return DoubleNormal.of(~word) == -DoubleNormal.of(word) ? error : 1;
                })
                .max()
                .orElseThrow();
        System.out.println("largest error of a double normal: " + worst);
        assertThat(worst).isLessThan(1e-15);
    }

    /** The quantile of 2^-64 is -9.080155124873613, by SciPy's ndtri. */
    @Test
    void theTailsReachPastNineDeviations() {
        assertThat(DoubleNormal.of(0))
                .isCloseTo(-9.080155124873613, within(1e-14))
                .isGreaterThan(-DoubleNormal.LIMIT);
        assertThat(DoubleNormal.of(-1)).isCloseTo(9.080155124873613, within(1e-14));
        assertThat(DoubleNormal.of(Long.MAX_VALUE)).isCloseTo(0, within(1e-16));
        assertThat(DoubleNormal.of(Long.MIN_VALUE)).isCloseTo(0, within(1e-16));
    }

    @Test
    void anExponentialIsTheQuantileOfItsWord() {
        lowerWords().forEach(word -> {
            double upper = -StrictMath.log((word | 1) * 0x1p-64);
            assertThat(Exponential.of(~word)).isCloseTo(upper, within(2 * Math.ulp(upper)));
            assertThat(Exponential.of(word))
                    .isPositive()
                    .isCloseTo(-StrictMath.log1p(-(word | 1) * 0x1p-64), within(3e-16));
        });
    }

    @Test
    void aTailIsTheNearestDouble() {
        lowerWords()
                .limit(5000)
                .flatMap(word -> LongStream.of(word, ~word, word + Long.MIN_VALUE))
                .forEach(word -> assertThat(Uniform.tail(word))
                        .isEqualTo(new BigDecimal(Long.toUnsignedString(word | 1)).doubleValue() * 0x1p-64));
    }

    @Test
    void thePortableFunctionsAreWithinTwoUnitsOfTheJdks() {
        compare(testRandom.doubles(50_000, -760, 709.78), PortableFunctions::exp, StrictMath::exp);
        compare(testRandom.doubles(50_000, -1, 1), PortableFunctions::exp, StrictMath::exp);
        compare(testRandom.doubles(50_000, -700, 700).map(Math::exp), PortableFunctions::log, StrictMath::log);
        compare(testRandom.doubles(50_000, 0.5, 2), PortableFunctions::log, StrictMath::log);
        compare(
                testRandom.doubles(50_000, -50, 0).map(x -> -Math.exp(x) / 2),
                PortableFunctions::log1p,
                StrictMath::log1p);
        compare(
                testRandom.doubles(50_000, 0, 40).map(Math::exp),
                PortableFunctions::inverseSqrt,
                x -> 1 / Math.sqrt(x));
        assertThat(PortableFunctions.exp(Double.NEGATIVE_INFINITY)).isZero();
    }

    private static void compare(DoubleStream arguments, DoubleUnaryOperator ours, DoubleUnaryOperator exact) {
        assertThat(arguments
                        .map(x -> Math.abs(ours.applyAsDouble(x) - exact.applyAsDouble(x))
                                / Math.ulp(exact.applyAsDouble(x)))
                        .max()
                        .orElseThrow())
                .isLessThanOrEqualTo(2);
    }

    @Test
    void anIntegerIsTheWholePartOfTheExactProduct() {
        for (int round = 0; round < 5000; round++) {
            long bound = Math.max(1, testRandom.nextLong() >>> (1 + round % 63));
            // Each fraction lies at the boundary between two results, where the low half decides.
            BigInteger fraction = BigInteger.valueOf(testRandom.nextLong(bound))
                    .shiftLeft(128)
                    .divide(BigInteger.valueOf(bound))
                    .add(BigInteger.valueOf(round % 2));
            assertThat(new BoundedInteger(bound).bits(fraction.shiftRight(64).longValue(), fraction.longValue()))
                    .isEqualTo(fraction.multiply(BigInteger.valueOf(bound))
                            .shiftRight(128)
                            .longValueExact());
        }
    }

    @Test
    void aChoiceIsTheFirstIndexWhoseSumReachesItsWord() {
        for (int round = 0; round < 2000; round++) {
            double[] weights =
                    testRandom.ints(1 + round % 40, 0, 3).asDoubleStream().toArray();
            weights[testRandom.nextInt(weights.length)] = 1;
            long word = round % 5 < 2 ? -(round % 5) : testRandom.nextLong();
            double left = Uniform.of(word) * DoubleStream.of(weights).sum();
            int index = 0;
            while (left > weights[index]) {
                left -= weights[index++];
            }
            assertThat(new WeightedChoice(weights).bits(word, 0)).isEqualTo(index);
            assertThat(weights[index]).isPositive();
        }
    }
}
