package dev.lockstep.random.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.random.Distributions;
import java.util.SplittableRandom;
import org.apache.commons.statistics.distribution.BinomialDistribution;
import org.apache.commons.statistics.distribution.DiscreteDistribution;
import org.apache.commons.statistics.distribution.PoissonDistribution;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A count must change exactly where the distribution function says, which is where an approximation would show. */
class CountQuantileTest {
    private static void check(Transform transform, DiscreteDistribution exact, int limit) {
        assertThat(CountSteps.of(exact, limit))
                .as("%s %s", transform.kind(), transform.parameters())
                .isNotEmpty()
                .allMatch(quantile -> transform.bits(quantile.word(), 0) == quantile.count());
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e-12, 1e-6, 0.01, 1, 7.5, 15.999, 16, 16.5, 37, 100, 4001, 1e6, 2e9})
    void poissonCountsStepWhereTheyShould(double mean) {
        check(new Poisson(mean), PoissonDistribution.of(mean), mean < 1e9 ? 500 : 30);
    }

    /** The outside function rounds 1 - p, which many trials magnify. So their p is one for which that is exact. */
    @ParameterizedTest
    @CsvSource({
        "1, 0.5",
        "1, 1e-9",
        "2, 0.999",
        "31, 0.5",
        "32, 0.5",
        "33, 0.5000001",
        "64, 0.25",
        "2000000000, 0x1p-27",
        "2000000000, 0.99999998",
        "1000000, 0.5",
        "20000000, 0.3125"
    })
    void binomialCountsStepWhereTheyShould(int trials, double p) {
        check(new Binomial(trials, p), BinomialDistribution.of(trials, p), trials * p * (1 - p) < 1e8 ? 500 : 30);
    }

    @Test
    void soDoThoseOfRandomParameters() {
        var testRandom = new SplittableRandom(1);
        for (int round = 0; round < 400; round++) {
            double mean = Math.exp(testRandom.nextDouble(1, round % 4 == 0 ? 8 : 4.5));
            double p = testRandom.nextDouble(0.001, 0.999);
            int trials = (int) Math.ceil(mean / Math.min(p, 1 - p));
            check(new Poisson(mean), PoissonDistribution.of(mean), 200);
            check(new Binomial(trials, p), BinomialDistribution.of(trials, p), 200);
        }
    }

    /**
     * The outside functions lose digits with such parameters. Each word here is 2^64 times the probability of at most the
     * count, from integrating the gamma or beta density in mpmath with 50 digits.
     */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "poisson:4e9 | 3999974701 | 6356332045667992173",
                "poisson:1e15 | 999999987350889 | 6356347006174795563",
                "binomial:2e9,0.3 | 599991802 | 6356385601273814661",
                "binomial:1e15,0.3 | 299999994203449 | 6356347070378722001",
                "poisson:4e9 | 3999715395 | 62663331924218",
                "poisson:1e15 | 999999857697505 | 62675978599233",
                "binomial:2e9,0.3 | 599907777 | 62658362296555",
                "binomial:1e15,0.3 | 299999934788804 | 62675977800443"
            })
    void soDoThoseOfHugeParameters(String text, long count, long step) {
        Transform transform = Distributions.transform(text);
        long distance = step / 100_000_000_000L + 2;
        assertThat(transform.bits(step - distance, 0)).isEqualTo(count);
        assertThat(transform.bits(step + distance, 0)).isEqualTo(count + 1);
    }

    /** A Poisson's median is its mean if that is whole, and so is a binomial's. */
    @Test
    void theMedianOfAHugeCountIsExact() {
        assertThat(new Poisson(1e15).bits(Long.MAX_VALUE, 0)).isEqualTo(1_000_000_000_000_000L);
        assertThat(new Binomial(999_999_999_999_996L, 0.75).bits(Long.MAX_VALUE, 0))
                .isEqualTo(749_999_999_999_997L);
    }
}
