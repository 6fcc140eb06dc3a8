package dev.lockstep.random;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.hipparchus.random.SobolSequenceGenerator;
import org.junit.jupiter.api.Test;

class SobolTest {
    private static int[] words(Sobol sobol, long firstPoint, int points) {
        int[] words = new int[points * sobol.dimensions()];
        sobol.fill(Distribution.BITS, firstPoint, MemorySegment.ofArray(words));
        return words;
    }

    private static int[] words(double[] point) {
        return Arrays.stream(point).mapToInt(x -> (int) (long) (x * 0x1p32)).toArray();
    }

    @Test
    void everyDimensionEqualsHipparchus() {
        var outside = new SobolSequenceGenerator(Sobol.MAX_DIMENSIONS);
        Sobol ours = Sobol.plain(Sobol.MAX_DIMENSIONS);
        // Point 2^k - 1 is direction number k alone.
        for (int index : IntStream.concat(
                        IntStream.range(0, 31).map(k -> (1 << k) - 1),
                        new SplittableRandom(1).ints(5, 0, Integer.MAX_VALUE - 9))
                .toArray()) {
            int[] expected = words(outside.skipTo(index));
            assertThat(Arrays.mismatch(words(ours.point(index)), expected))
                    .as("point %d", index)
                    .isEqualTo(-1);
            int[] two = words(ours, index, 2);
            assertThat(Arrays.mismatch(
                            Arrays.copyOfRange(two, expected.length, two.length), words(outside.nextVector())))
                    .isEqualTo(-1);
        }
    }

    /** From the direction numbers of SciPy 1.17's qmc.Sobol(21201, scramble=False, bits=32), in the dimensions 0, 1, 999 and 21200. */
    @Test
    void theLastDirectionNumbersEqualScipys() {
        Sobol ours = Sobol.plain(Sobol.MAX_DIMENSIONS);
        for (long[] known : new long[][] {
            {0x7FFFFFFFL, 0x2L, 0xAAAAAAAAL, 0x1AF0B29EL, 0xEC0B80FEL},
            {0xFFFFFFFFL, 0x1L, 0xFFFFFFFFL, 0x71CDAAE7L, 0xD9565CDDL},
            {0xB2D05E00L, 0x8E1DD7L, 0xC476229L, 0x5BBAE1DDL, 0xDF92D9BFL}
        }) {
            int[] point = words(ours, known[0], 1);
            assertThat(IntStream.of(0, 1, 999, 21_200)
                            .mapToLong(dimension -> Integer.toUnsignedLong(point[dimension]))
                            .toArray())
                    .isEqualTo(Arrays.copyOfRange(known, 1, 5));
        }
    }

    @Test
    void aFillFromAnyPointEqualsThePointsThemselves() {
        var testRandom = new SplittableRandom(1);
        for (int round = 0; round < 60; round++) {
            Sobol sobol = Sobol.scrambled(1 + testRandom.nextInt(round + 1), round, 3);
            long first = round % 3 == 0 ? (Sobol.POINTS >> round % 2) - 40 : testRandom.nextLong(Sobol.POINTS - 40);
            double[] filled = new double[1 + testRandom.nextInt(40 * sobol.dimensions())];
            sobol.fill(Distribution.UNIFORM_DOUBLE, first, MemorySegment.ofArray(filled));
            assertThat(filled)
                    .isEqualTo(LongStream.range(first, first + 40)
                            .mapToObj(sobol::point)
                            .flatMapToDouble(Arrays::stream)
                            .limit(filled.length)
                            .toArray());
        }
    }

    /** The first two dimensions have one of 2^m points in every box of area 2^-m, and so has each dimension alone. */
    @Test
    void scramblingKeepsOnePointInEveryBox() {
        int m = 10;
        int[] words = words(Sobol.scrambled(50, 7, 1), 5L << m, 1 << m);
        for (int across = 0; across <= m; across++) {
            int bits = across;
            assertThat(IntStream.range(0, 1 << m)
                            .mapToLong(i -> top(words[50 * i], bits) << m | top(words[50 * i + 1], m - bits))
                            .distinct())
                    .hasSize(1 << m);
        }
        assertThat(IntStream.range(0, 1 << m)
                        .mapToLong(i -> top(words[50 * i + 49], m))
                        .distinct())
                .hasSize(1 << m);
    }

    private static long top(int word, int bits) {
        return Integer.toUnsignedLong(word) >>> (Integer.SIZE - bits);
    }

    /**
     * Owen's scrambling puts each point uniformly and independently into its own interval, so the mean of n points has the
     * variance 1 / (12 n^3), and is close to normal. A shift of the digits alone gives 1 / (12 n^2), and a random linear
     * scramble gives a kurtosis that grows with n.
     */
    @Test
    void theErrorOfAMeanIsThatOfOwensScrambling() {
        int n = 256;
        int scrambles = 4000;
        double second = 0;
        double fourth = 0;
        double[] points = new double[3 * n];
        for (int stream = 0; stream < scrambles; stream++) {
            Sobol.scrambled(3, 1, stream).fill(Distribution.UNIFORM_DOUBLE, 0, MemorySegment.ofArray(points));
            double error = IntStream.range(0, n)
                            .mapToDouble(i -> points[3 * i + 2] - 0.5)
                            .sum()
                    / n
                    * Math.sqrt(12.0 * n * n * n);
            second += error * error / scrambles;
            fourth += Math.pow(error, 4) / scrambles;
        }
        System.out.println("variance and kurtosis of the scaled error: " + second + ", " + fourth / second / second);
        assertThat(second).isCloseTo(1, withinPercentage(10));
        assertThat(fourth / second / second).isCloseTo(3, within(0.25));
    }

    @Test
    void theCoordinatesOfAScrambledPointAreIndependentAndUniform() {
        double[] point = Sobol.scrambled(Sobol.MAX_DIMENSIONS, 5, 0).point(0);
        double limit = 4 / Math.sqrt(point.length);
        assertThat(Arrays.stream(point).average().orElseThrow()).isCloseTo(0.5, within(limit / Math.sqrt(12)));
        assertThat(Arrays.stream(point).map(x -> x * 0x1p32 % 1).average().orElseThrow())
                .isCloseTo(0.5, within(limit / Math.sqrt(12)));
        assertThat(IntStream.range(1, point.length)
                        .mapToDouble(i -> 12 * (point[i] - 0.5) * (point[i - 1] - 0.5))
                        .average()
                        .orElseThrow())
                .isCloseTo(0, within(limit));
        assertThat(Sobol.scrambled(9, 5, 0).point(0))
                .isEqualTo(Arrays.copyOf(point, 9))
                .isNotEqualTo(Sobol.scrambled(9, 5, 1).point(0))
                .isNotEqualTo(Sobol.scrambled(9, 6, 0).point(0));
    }

    @Test
    void normalsAreTheQuantilesOfTheCoordinates() {
        Sobol sobol = Sobol.scrambled(100, 1, 0);
        double[] normals = new double[100];
        sobol.fill(Distribution.NORMAL_DOUBLE, 77, MemorySegment.ofArray(normals));
        assertThat(Arrays.stream(normals)
                        .map(NormalDistribution.of(0, 1)::cumulativeProbability)
                        .toArray())
                .containsExactly(sobol.point(77), within(1e-15));
    }

    /** These points lie exactly on the steps of the distribution functions. A row has n, 4p, and the shares of 64. */
    @Test
    void plainPointsGiveBinomialCountsTheirExactShares() {
        long[] counts = new long[64];
        for (long[] shares :
                new long[][] {{1, 2, 32, 32}, {2, 2, 16, 32, 16}, {3, 1, 27, 27, 9, 1}, {3, 3, 1, 9, 27, 27}}) {
            Sobol.plain(1).fill(Distribution.binomial(shares[0], (double) shares[1] / 4), 0, counts);
            assertThat(LongStream.rangeClosed(0, shares[0])
                            .map(k -> Arrays.stream(counts)
                                    .filter(count -> count == k)
                                    .count())
                            .toArray())
                    .isEqualTo(Arrays.copyOfRange(shares, 2, shares.length));
        }
    }

    @Test
    void anArrayOfAnotherTypeIsRefused() {
        Sobol sobol = Sobol.plain(2);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> sobol.fill(Distribution.NORMAL, 0, new double[2]))
                .withMessageContaining("floats, not doubles");
        assertThatIllegalArgumentException().isThrownBy(() -> sobol.fill(Distribution.poisson(5), 0, new float[2]));
        assertThatIllegalArgumentException().isThrownBy(() -> sobol.fill(Distribution.EXPONENTIAL, 0, new long[2]));
    }

    @Test
    void samplesStartAtAnyCoordinateAndEndWithTheLastPoint() throws IOException {
        Sobol sobol = Sobol.scrambled(3, 1, 0);
        int[] last = words(sobol, Sobol.POINTS - 7000, 7000);
        try (var samples = SampleStream.of(
                sobol, SampleOptions.DEFAULT.withSkip(3 * Sobol.POINTS - 20_000).withVerification(true))) {
            var out = new ByteArrayOutputStream();
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> samples.write(out, SampleFormat.TEXT, 20_001))
                    .withMessageContaining("2^32 - 1");
            assertThat(out.size()).isZero();
            samples.write(out, SampleFormat.RAW, 19_998);
            assertThat(samples.remaining()).isEqualTo(2);
            assertThat(samples.nextBlock(99))
                    .containsExactly(Integer.toUnsignedLong(last[20_998]), Integer.toUnsignedLong(last[20_999]));
            assertThatIllegalArgumentException().isThrownBy(() -> samples.nextBlock(1));
        }
    }

    @Test
    void refusesWhatItDoesNotHave() {
        Sobol sobol = Sobol.plain(2);
        assertThatIllegalArgumentException().isThrownBy(() -> Sobol.plain(0)).withMessageContaining("1 to 21201");
        assertThatIllegalArgumentException().isThrownBy(() -> Sobol.scrambled(21_202, 1, 0));
        assertThatIllegalArgumentException().isThrownBy(() -> Sobol.scrambled(1, 1, -1));
        for (long index : new long[] {-1, Sobol.POINTS, Long.MAX_VALUE, Long.MIN_VALUE}) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> sobol.point(index))
                    .withMessageContaining("2^32 - 1");
        }
        assertThatIllegalArgumentException().isThrownBy(() -> words(sobol, Sobol.POINTS - 1, 2));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> sobol.fill(Distribution.gamma(2), 0, MemorySegment.ofArray(new double[2])))
                .withMessageContaining("rejection");
    }

    @Test
    void itsHeaderCreditsJoeAndKuoAndKeepsTheirLicence() {
        assertThat(Sobol.plain(2).cudaHeader())
                .contains(
                        "// Copyright (c) 2008, Frances Y. Kuo and Stephen Joe",
                        "SUCH DAMAGE.\nconstexpr unsigned SOBOL_DIMENSIONS = 2;");
    }
}
