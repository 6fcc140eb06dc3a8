package dev.lockstep.random.distribution;

import static java.lang.Math.fma;

/**
 * Finds the quantile of (word | 1) / 2^64 for a binomial whose p is at most a half, or for a Poisson, which is the case p = 0.
 * It takes one of three ways:
 *
 * <ul>
 *   <li>For a small mean, it adds the probabilities from 0 up. All sums are scaled by k!, so that it never divides.
 *   <li>Otherwise it applies the Cornish-Fisher expansion to a normal, as in Giles, "Approximation of the inverse Poisson
 *       cumulative distribution function" (2016). It accepts the result if the expansion's error could not change it.
 *   <li>The few words that are left go to {@link #bySums}, whose cost grows with the standard deviation.
 * </ul>
 */
final class CountQuantile {
    private static final double SMALL_MEAN = 16;

    /** From this variance on, the expansion's error moves less probability than rounding does, so it is always accepted. */
    private static final double LARGE_VARIANCE = 0x1p32;

    /** The sum from 0 up would lose the digits of the upper tail, so it leaves out words that start with so many ones. */
    private static final int TAIL_BITS = 20;

    /** A weight this much smaller than a sum does not change it. */
    private static final double NEGLIGIBLE = 0x1p-56;

    /** Where a walk from the mode ended, the weight there, and the sum of the weights so far. */
    private record Walk(double k, double weight, double total) {}

    private final double mean;
    private final double p;
    private final double q;
    private final double most;

    /** For a small mean: 1 / P(0), the first factor, and the step between factors. Otherwise: the expansion's terms. */
    private final double[] terms;

    private final double errorScale;

    /**
     * @param meanError what was lost when the mean was rounded
     * @param most the largest count
     */
    CountQuantile(double mean, double meanError, double p, double most) {
        this.mean = mean;
        this.p = p;
        this.most = most;
        q = 1 - p;
        if (mean < SMALL_MEAN) {
            terms = new double[] {
                PortableFunctions.exp(p > 0 ? -most * PortableFunctions.log1p(-p) : mean), mean / q, p / q
            };
            errorScale = 0;
            return;
        }
        double variance = mean * q;
        double inverse = PortableFunctions.inverseSqrt(variance);
        double deviation = variance * inverse;
        double pq = p * q;
        double skew = q - p;
        double last = skew * fma(pq, 0.5, 1) * (inverse * inverse);
        terms = new double[] {
            fma(last, -8.0 / 405, fma(skew, -1.0 / 6, mean - Math.floor(mean) + meanError)),
            fma(fma(pq, 7.0 / 36, -1.0 / 36), inverse, deviation),
            fma(last, 7.0 / 810, skew * (1.0 / 6)),
            fma(pq, -1.0 / 36, -1.0 / 72) * inverse,
            last * (1.0 / 270)
        };
        errorScale = variance < LARGE_VARIANCE ? inverse * inverse * inverse : 0;
    }

    long of(long word) {
        if (mean < SMALL_MEAN) {
            return ~word >>> (Long.SIZE - TAIL_BITS) != 0 ? fromZero(word) : bySums(word);
        }
        double z = DoubleNormal.of(word);
        double square = z * z;
        double offset = PortableFunctions.polynomial(z, terms);
        // The bound on the error is fitted, with room to spare. A test checks it at the steps of the distribution
        // function.
        double margin = fma(-errorScale, fma(square * square, square * 0.002, 0.03), 0.5);
        double rounded = Math.rint(offset);
        return Math.abs(offset - rounded) > margin ? bySums(word) : (long) mean + (long) rounded;
    }

    private long fromZero(long word) {
        double rest = fma(Uniform.tail(word), terms[0], -1);
        double product = 1;
        double factor = terms[1];
        double k = 0;
        while (rest > 0) {
            k++;
            product *= factor;
            factor -= terms[2];
            rest = fma(rest, k, -product);
        }
        return (long) k;
    }

    /**
     * Gives the mode the weight 1, and walks out to both sides to find the total weight. It then adds weights inwards from
     * the word's own tail, so that no sum loses digits.
     */
    private long bySums(long word) {
        double outwards = word < 0 ? 1 : -1;
        double tail = Uniform.tail(word < 0 ? ~word : word);
        Walk end = walk(outwards, tail * NEGLIGIBLE, walk(-outwards, NEGLIGIBLE, 1).total);
        double k = end.k;
        double weight = end.weight;
        for (double sum = weight; sum < tail * end.total; sum += weight) {
            weight = next(weight, k, -outwards);
            k -= outwards;
        }
        return (long) k;
    }

    private Walk walk(double direction, double cutoff, double totalSoFar) {
        double k = Math.floor(mean);
        double weight = 1;
        double total = totalSoFar;
        while (direction > 0 ? k < most : k > 0) {
            double further = next(weight, k, direction);
            if (further <= cutoff) {
                break;
            }
            k += direction;
            weight = further;
            total += weight;
        }
        return new Walk(k, weight, total);
    }

    /** The weight of the count k + direction, given that of k. */
    private double next(double weight, double k, double direction) {
        double lower = direction > 0 ? k : k - 1;
        double up = fma(-lower, p, mean);
        double down = (lower + 1) * q;
        return direction > 0 ? weight * up / down : weight * down / up;
    }
}
