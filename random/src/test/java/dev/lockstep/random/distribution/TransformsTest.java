package dev.lockstep.random.distribution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lockstep.random.Generator;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.junit.jupiter.api.Test;

/** Exact quantiles come from Commons Statistics. */
class TransformsTest {
    private static final NormalDistribution EXACT = NormalDistribution.of(0, 1);

    /** The error that this test allows in a normal. The manual gives the largest that occurs, which is smaller. */
    private static final double MAX_ERROR = 1e-6;

    private static double error(int word) {
        double share = (word == 0 ? 0.5 : (double) Integer.toUnsignedLong(word)) * 0x1p-32;
        return Math.abs(Normal.of(word) - EXACT.inverseCumulativeProbability(share));
    }

    @Test
    void allZerosAndAllOnesStayInsideTheOpenInterval() {
        assertThat(Uniform.of(0)).isEqualTo(0x1p-24f);
        assertThat(Uniform.of(-1)).isEqualTo(Math.nextDown(1f));
        assertThat(Uniform.of(0L)).isEqualTo(0x1p-53);
        assertThat(Uniform.of(-1L)).isEqualTo(Math.nextDown(1.0));
    }

    @Test
    void allZerosAndAllOnesAreFiniteAndPastSixSigma() {
        assertThat(Normal.of(0)).isCloseTo(-6.338f, within(0.001f));
        assertThat(Normal.of(-1)).isCloseTo(6.230f, within(0.001f));
        assertThat(Normal.of(Integer.MIN_VALUE)).isCloseTo(0, within(0f));
    }

    /** With {@code -Dlockstep.everyWord=true} it tries all 2^32, which takes some minutes, and prints the worst. */
    @Test
    void normalsAreWithinTheStatedErrorOfTheQuantile() {
        var testRandom = new SplittableRandom(1);
        boolean every = Boolean.getBoolean("lockstep.everyWord");
        IntStream words = every
                ? LongStream.range(0, 1L << 32).parallel().mapToInt(word -> (int) word)
                : IntStream.concat(
                        IntStream.range(-100_000, 100_000),
                        IntStream.range(0, 1_000_000).map(i -> testRandom.nextInt() >> i % 16));
        double worst = words.mapToDouble(TransformsTest::error).max().orElseThrow();
        if (every) {
            System.out.println("largest error of a normal: " + worst);
        }
        assertThat(worst).isLessThan(MAX_ERROR);
    }

    @Test
    void oppositeWordsGiveOppositeNormals() {
        assertThat(new SplittableRandom(1).ints(100_000)).allMatch(word -> Normal.of(word) == -Normal.of(-word));
    }

    @Test
    void tenMillionNormalsFit() {
        float[] normals = new float[10_000_000];
        Generator.DEFAULT.stream(1, 0).fillNormal(normals);
        double[] sums = new double[NormalSample.POWERS];
        long[] bins = new long[NormalSample.BINS];
        for (float z : normals) {
            double power = 1;
            for (int i = 0; i < sums.length; i++) {
                power *= z;
                sums[i] += power;
            }
            bins[(int) Math.floor(z * NormalSample.BINS_IN_SIGMA) + NormalSample.BINS / 2]++;
        }
        new NormalSample(sums, bins).assertNormal();
    }
}
