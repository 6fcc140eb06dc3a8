package dev.lockstep.random.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.commons.statistics.distribution.ChiSquaredDistribution;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.apache.commons.statistics.distribution.PoissonDistribution;

/** The sums of a sample's powers and its histogram, judged against Commons Statistics' normal distribution. */
final class NormalSample {
    static final int POWERS = 6;
    static final int BINS_IN_SIGMA = 64;
    static final int BINS = 14 * BINS_IN_SIGMA;

    private static final NormalDistribution EXACT = NormalDistribution.of(0, 1);
    private static final double MIN_P = 1e-4;
    private static final double MIN_EXPECTED = 50;

    /**
     * The minimum probability of a bin in the χ² test. A bin covers a whole number of the 2^32 words, and a large sample
     * detects that rounding in a bin of only a few words, whatever the transform. The tail counts test the rarer values.
     */
    private static final double MIN_SHARE = 1024 * 0x1p-32;

    private final double[] sums;
    private final long[] bins;
    private final long count;

    NormalSample(double[] sums, long[] bins) {
        this.sums = sums;
        this.bins = bins;
        this.count = Arrays.stream(bins).sum();
    }

    long count() {
        return count;
    }

    void assertNormal() {
        assertThat(pValues()).allSatisfy((name, p) -> assertThat(p).as(name).isGreaterThan(MIN_P));
    }

    /** Returns two-sided p-values. Each key describes the statistic and its observed value. */
    Map<String, Double> pValues() {
        var all = new LinkedHashMap<String, Double>();
        for (int power = 1; power <= POWERS; power++) {
            double mean = sums[power - 1] / count;
            double spread = Math.sqrt((moment(2 * power) - moment(power) * moment(power)) / count);
            all.put(
                    "moment " + power + " is " + mean,
                    2 * EXACT.survivalProbability(Math.abs(mean - moment(power)) / spread));
        }
        addFit(all);
        for (int sigma = 4; sigma <= 6; sigma++) {
            int edge = BINS / 2 - sigma * BINS_IN_SIGMA;
            int seen = (int) (count - Arrays.stream(bins, edge, BINS - edge).sum());
            var tail = PoissonDistribution.of(2 * EXACT.survivalProbability(sigma) * count);
            double p = 2 * Math.min(tail.cumulativeProbability(seen), tail.survivalProbability(seen - 1));
            all.put(seen + " beyond " + sigma + " sigma, for " + tail.getMean(), Math.min(1, p));
        }
        return all;
    }

    /** Joins bins from the left until each has a large enough expected count, and leaves enough for the last one. */
    private void addFit(Map<String, Double> all) {
        double chiSquared = 0;
        int cells = 0;
        double from = 0;
        long seen = 0;
        for (int bin = 0; bin < BINS; bin++) {
            seen += bins[bin];
            double edge = (bin + 1.0) / BINS_IN_SIGMA - BINS / 2.0 / BINS_IN_SIGMA;
            double to = bin == BINS - 1 ? count : EXACT.cumulativeProbability(edge) * count;
            if (bin == BINS - 1 || Math.min(to - from, count - to) >= Math.max(MIN_EXPECTED, MIN_SHARE * count)) {
                chiSquared += Math.pow(seen - (to - from), 2) / (to - from);
                cells++;
                from = to;
                seen = 0;
            }
        }
        double above = ChiSquaredDistribution.of(cells - 1).survivalProbability(chiSquared);
        all.put("chi-squared is " + chiSquared + " on " + cells + " cells", 2 * Math.min(above, 1 - above));
    }

    private static double moment(int power) {
        return power == 0 ? 1 : power == 1 ? 0 : (power - 1) * moment(power - 2);
    }
}
