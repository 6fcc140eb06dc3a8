package dev.lockstep.random.distribution;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.statistics.distribution.DiscreteDistribution;

/** Finds the words just before and after each step of a distribution function from Apache Commons Statistics. */
public final class CountSteps {
    /** A word, and the count that is its quantile. */
    public record Quantile(long word, long count) {}

    /** How far a word is from its step, as a share of the nearer tail. */
    private static final double NEAR = 1e-8;

    private CountSteps() {}

    /** Takes every step, or evenly spaced ones if there are more than {@code limit}, out to tails of 1e-18. */
    public static List<Quantile> of(DiscreteDistribution exact, int limit) {
        int first = exact.inverseCumulativeProbability(1e-18);
        int last = exact.inverseSurvivalProbability(1e-18);
        var found = new ArrayList<Quantile>();
        for (int k = first; k < last; k += 1 + (last - first) / limit) {
            double below = exact.cumulativeProbability(k);
            boolean lower = below < 0.5;
            double tail = lower ? below : exact.survivalProbability(k);
            long step = new BigDecimal(tail * 0x1p64).longValue();
            long distance = 2 + (long) (tail * 0x1p64 * NEAR);
            long word = lower ? step : -step;
            // Far out in a wide distribution, there are more counts than words.
            if (Math.min(exact.probability(k), exact.probability(k + 1)) * 0x1p64 > distance + 2) {
                found.add(new Quantile(word - distance, k));
                found.add(new Quantile(word + distance, k + 1));
            }
        }
        return found;
    }
}
