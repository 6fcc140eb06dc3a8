package dev.lockstep.random;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.statistics.distribution.BinomialDistribution;
import org.apache.commons.statistics.distribution.ChiSquaredDistribution;
import org.apache.commons.statistics.distribution.ContinuousDistribution;
import org.apache.commons.statistics.distribution.DiscreteDistribution;
import org.apache.commons.statistics.distribution.ExponentialDistribution;
import org.apache.commons.statistics.distribution.GammaDistribution;
import org.apache.commons.statistics.distribution.LogNormalDistribution;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.apache.commons.statistics.distribution.PoissonDistribution;
import org.apache.commons.statistics.distribution.UniformContinuousDistribution;
import org.apache.commons.statistics.distribution.UniformDiscreteDistribution;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compares seeded samples with exact moments, and with the distribution functions of Apache Commons Statistics. */
class DistributionFitTest {
    private static final int SAMPLES = 1 << 20;

    /** A distribution, with its first four cumulants and the functions of an outside implementation. */
    record Case(
            String text,
            DoubleUnaryOperator below,
            DoubleUnaryOperator quantile,
            double mean,
            double variance,
            double third,
            double fourth) {
        @Override
        public String toString() {
            return text;
        }
    }

    static Stream<Case> cases() {
        return Stream.of(
                        Stream.of(
                                continuous("normal-double", NormalDistribution.of(0, 1), 0, 0),
                                continuous("exponential", ExponentialDistribution.of(1), 2, 6),
                                logNormal(0, 0.25),
                                logNormal(-3, 0.5),
                                discrete("integer:6", UniformDiscreteDistribution.of(0, 5), 0, -(1296.0 - 1) / 120),
                                continuous(
                                        "integer:6917529027641081856",
                                        UniformContinuousDistribution.of(0, 0x3p61),
                                        0,
                                        -Math.pow(0x3p61, 4) / 120)),
                        DoubleStream.of(0.001, 0.05, 0.5, 1, 1.5, 7, 1000, 1e9, 1e15)
                                .mapToObj(DistributionFitTest::gamma),
                        DoubleStream.of(0.001, 0.5, 4, 15.9, 16, 30, 1000, 1e9).mapToObj(DistributionFitTest::poisson),
                        Stream.of(
                                binomial(1, 0.3),
                                binomial(31, 0.5),
                                binomial(32, 0.5),
                                binomial(100, 0.99),
                                binomial(1000, 0.7),
                                binomial(2_000_000_000, 1e-9),
                                binomial(2_000_000_000, 0.4)),
                        // With so large a variance, the counts differ from a normal by less than 1e-7.
                        Stream.of(
                                continuous("poisson:1e15", NormalDistribution.of(1e15, Math.sqrt(1e15)), 1e15, 1e15),
                                continuous(
                                        "binomial:1e15,0.5",
                                        NormalDistribution.of(5e14, Math.sqrt(2.5e14)),
                                        0,
                                        -1.25e14)))
                .flatMap(cases -> cases);
    }

    private static Case continuous(String text, ContinuousDistribution exact, double third, double fourth) {
        return new Case(
                text,
                exact::cumulativeProbability,
                exact::inverseCumulativeProbability,
                exact.getMean(),
                exact.getVariance(),
                third,
                fourth);
    }

    private static Case discrete(String text, DiscreteDistribution exact, double third, double fourth) {
        return new Case(
                text,
                x -> exact.cumulativeProbability((int) x),
                exact::inverseCumulativeProbability,
                exact.getMean(),
                exact.getVariance(),
                third,
                fourth);
    }

    private static Case logNormal(double mu, double sigma) {
        var exact = LogNormalDistribution.of(mu, sigma);
        double w = Math.exp(sigma * sigma);
        double variance = exact.getVariance();
        return continuous(
                "lognormal:" + mu + "," + sigma,
                exact,
                (w + 2) * Math.sqrt(w - 1) * Math.pow(variance, 1.5),
                (Math.pow(w, 4) + 2 * Math.pow(w, 3) + 3 * w * w - 6) * variance * variance);
    }

    private static Case gamma(double shape) {
        ContinuousDistribution exact =
                shape < 1e12 ? GammaDistribution.of(shape, 1) : NormalDistribution.of(shape, Math.sqrt(shape));
        return continuous("gamma:" + shape, exact, 2 * shape, 6 * shape);
    }

    private static Case poisson(double mean) {
        return discrete("poisson:" + mean, PoissonDistribution.of(mean), mean, mean);
    }

    private static Case binomial(int trials, double p) {
        double variance = trials * p * (1 - p);
        return discrete(
                "binomial:" + trials + "," + p,
                BinomialDistribution.of(trials, p),
                variance * (1 - 2 * p),
                variance * (1 - 6 * p * (1 - p)));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void aSampleHasTheExactMomentsAndFitsIntoBothTails(Case given) {
        double[] sample = sample(given.text);
        double deviation = Math.sqrt(given.variance);
        double[] standard =
                Arrays.stream(sample).map(x -> (x - given.mean) / deviation).toArray();
        double kurtosis = 3 + given.fourth / given.variance / given.variance;
        double skew = given.third / given.variance / deviation;
        double limit = 4.5 / Math.sqrt(SAMPLES);
        assertThat(moment(standard, 1)).isCloseTo(0, within(limit));
        assertThat(moment(standard, 2)).isCloseTo(1, within(limit * Math.sqrt(kurtosis - 1)));
        assertThat(moment(standard, 3)).isCloseTo(skew, within(limit * Math.sqrt(moment(standard, 6))));
        assertThat(moment(standard, 4)).isCloseTo(kurtosis, within(limit * Math.sqrt(moment(standard, 8))));
        assertThat(fit(sample, given)).isBetween(1e-4, 1 - 1e-4);
    }

    @Test
    void theFitNoticesAShapeThatIsWrongByOnePartInAHundred() {
        assertThat(fit(sample("gamma:1.515"), gamma(1.5))).isLessThan(1e-6);
    }

    @Test
    void indexesFollowTheirWeights() {
        double[] below = {0.1, 0.1, 0.7, 0.7001, 1};
        var weights = new Case(
                "",
                x -> below[(int) x],
                p -> Arrays.stream(below).filter(sum -> sum < p).count(),
                0,
                0,
                0,
                0);
        double[] sample = sample("weights:1000,0,6000,1,2999");
        assertThat(Arrays.stream(sample).distinct().sorted().toArray()).containsExactly(0, 2, 3, 4);
        assertThat(fit(sample, weights)).isBetween(1e-4, 1 - 1e-4);
    }

    /** Scaling one 64-bit word to this bound would make multiples of 3 twice as likely as other numbers. */
    @Test
    void aLargeBoundFavoursNoRemainder() {
        long[] values = new long[SAMPLES];
        Generator.DEFAULT.stream(1, 0).fill(Distribution.integer(3L << 61), values);
        for (int remainder = 0; remainder < 3; remainder++) {
            int wanted = remainder;
            assertThat((double) Arrays.stream(values)
                                    .filter(value -> value % 3 == wanted)
                                    .count()
                            / SAMPLES)
                    .isCloseTo(1.0 / 3, within(0.002));
        }
    }

    /** The cases are spread over the generators. */
    private static double[] sample(String text) {
        Distribution distribution = Distribution.of(text);
        RandomStream random =
                Generator.all().get(text.length() % Generator.all().size()).stream(1, Math.abs((long) text.hashCode()));
        double[] sample = new double[SAMPLES];
        Arrays.setAll(sample, _ -> random.nextDouble(distribution));
        return sample;
    }

    private static double moment(double[] values, int power) {
        double sum = 0;
        for (double value : values) {
            double product = 1;
            for (int i = 0; i < power; i++) {
                product *= value;
            }
            sum += product;
        }
        return sum / values.length;
    }

    /** Returns the p-value of a chi-squared test, on bins that narrow towards both ends down to 16 expected values. */
    private static double fit(double[] sample, Case exact) {
        double[] edges = DoubleStream.concat(
                        IntStream.range(1, 64).mapToDouble(i -> i / 64.0),
                        IntStream.rangeClosed(7, 16)
                                .mapToDouble(i -> Math.scalb(1.0, -i))
                                .flatMap(p -> DoubleStream.of(p, 1 - p)))
                .map(exact.quantile)
                .map(edge -> Math.max(edge, 1e-300))
                .filter(edge -> (1 - exact.below.applyAsDouble(edge)) * sample.length > 5)
                .distinct()
                .sorted()
                .toArray();
        int[] counts = new int[edges.length + 1];
        for (double value : sample) {
            int found = Arrays.binarySearch(edges, value);
            counts[found < 0 ? -found - 1 : found]++;
        }
        double statistic = 0;
        double before = 0;
        for (int bin = 0; bin < counts.length; bin++) {
            double below = bin < edges.length ? exact.below.applyAsDouble(edges[bin]) : 1;
            double expected = (below - before) * sample.length;
            statistic += Math.pow(counts[bin] - expected, 2) / expected;
            before = below;
        }
        return ChiSquaredDistribution.of(edges.length).survivalProbability(statistic);
    }
}
