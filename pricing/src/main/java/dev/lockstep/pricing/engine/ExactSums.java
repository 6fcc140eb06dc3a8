package dev.lockstep.pricing.engine;

import dev.lockstep.pricing.program.Program;
import dev.lockstep.pricing.spi.SampleResult;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Exact sums over blocks of samples. For each output of a program there are three: of its values, of their squares, and
 * of their products with output 0, the control variate. They are integers, so their total is the same in any order and
 * any grouping.
 *
 * @param scaled each sum times 2 to the power of {@link #SCALE}
 * @param finite false if a path overflowed, in which case the sums mean nothing
 */
public record ExactSums(long samples, List<BigInteger> scaled, boolean finite) implements SampleResult {
    public static final int PER_OUTPUT = 3;

    /**
     * Makes every sum an integer: a sum of products of two floats is a multiple of 2^-298. A block's is below 2^267.
     */
    public static final int SCALE = 320;

    public static ExactSums empty(Program program) {
        return new ExactSums(
                0, Collections.nCopies(PER_OUTPUT * program.outputs().size(), BigInteger.ZERO), true);
    }

    /** Returns the sums over these samples and some others. */
    public ExactSums plus(ExactSums other) {
        var both = new ArrayList<BigInteger>();
        for (int i = 0; i < scaled.size(); i++) {
            both.add(scaled.get(i).add(other.scaled.get(i)));
        }
        return new ExactSums(samples + other.samples, both, finite && other.finite);
    }

    @Override
    public SampleResult merge(SampleResult other) {
        return plus((ExactSums) other);
    }

    public double mean(int output) {
        return unscale(values(output), SCALE) / (double) samples;
    }

    /** Returns an output's variance. Like {@link #covariance}, it divides by the number of samples, not by one less. */
    public double variance(int output) {
        return centred(scaled.get(PER_OUTPUT * output + 1), output, output);
    }

    /** Returns an output's covariance with output 0. */
    public double covariance(int output) {
        return centred(scaled.get(PER_OUTPUT * output + 2), output, 0);
    }

    private double centred(BigInteger products, int one, int other) {
        BigInteger difference = products.multiply(BigInteger.valueOf(samples))
                .shiftLeft(SCALE)
                .subtract(values(one).multiply(values(other)));
        return unscale(difference, 2 * SCALE) / (double) samples / (double) samples;
    }

    private BigInteger values(int output) {
        return scaled.get(PER_OUTPUT * output);
    }

    private static double unscale(BigInteger value, int scale) {
        int dropped = Math.max(0, value.bitLength() - Long.SIZE);
        return Math.scalb(value.shiftRight(dropped).doubleValue(), dropped - scale);
    }
}
