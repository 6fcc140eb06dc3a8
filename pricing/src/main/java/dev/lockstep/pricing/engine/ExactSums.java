package dev.lockstep.pricing.engine;

import dev.lockstep.pricing.program.Program;
import dev.lockstep.pricing.spi.SampleResult;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Exact sums over blocks of samples: for each output, its values, their squares, and their products with output 0. Being
 * integers, they add up to the same in any order and any grouping.
 *
 * @param scaled each sum times 2 to the {@link #SCALE}
 * @param finite false if a path overflowed, and then the sums mean nothing
 */
public record ExactSums(long samples, List<BigInteger> scaled, boolean finite) implements SampleResult {
    public static final int PER_OUTPUT = 3;

    /** Any sum of products of two floats is a multiple of 2^-298, and a block's is below 2^267. */
    public static final int SCALE = 320;

    public static ExactSums empty(Program program) {
        return new ExactSums(
                0, Collections.nCopies(PER_OUTPUT * program.outputs().size(), BigInteger.ZERO), true);
    }

    /** These, and those of other samples. */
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

    /** Over the samples themselves, as is {@link #covariance}. */
    public double variance(int output) {
        return centred(scaled.get(PER_OUTPUT * output + 1), output, output);
    }

    /** With output 0. */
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
