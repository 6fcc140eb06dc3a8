package dev.lockstep.random.distribution;

import java.util.Arrays;
import java.util.List;

/** Gives an index in proportion to its weight, by a binary search of the weights' running sums. */
public final class WeightedChoice implements Transform {
    private final double[] weights;
    private final double[] sums;

    public WeightedChoice(double[] given) {
        weights = given.clone();
        for (int i = 0; i < weights.length; i++) {
            if (!(weights[i] >= 0 && Double.isFinite(weights[i]))) {
                throw new IllegalArgumentException(
                        "a weight must be finite and 0 or more, and the one at index " + i + " is " + weights[i]);
            }
        }
        double largest = Arrays.stream(weights).max().orElse(0);
        if (largest <= 0) {
            throw new IllegalArgumentException("at least one weight must be above 0");
        }
        // Scaling by a power of two changes no digit, and keeps the sums of extreme weights within a double's range.
        int exponent = Math.getExponent(largest);
        sums = new double[weights.length];
        Arrays.setAll(sums, i -> (i == 0 ? 0 : sums[i - 1]) + Math.scalb(weights[i], -exponent));
    }

    /** The running sums of the weights, which must not be changed. */
    public double[] sums() {
        return sums;
    }

    @Override
    public ValueKind kind() {
        return ValueKind.CHOICE;
    }

    @Override
    public long bits(long high, long low) {
        double target = Uniform.of(high) * sums[sums.length - 1];
        int first = 0;
        for (int left = sums.length; left > 1; left -= left / 2) {
            first += sums[first + left / 2 - 1] < target ? left / 2 : 0;
        }
        return first;
    }

    @Override
    public List<Number> parameters() {
        return Arrays.stream(weights).<Number>mapToObj(Double::valueOf).toList();
    }
}
