package dev.lockstep.pricing.engine;

import dev.lockstep.pricing.program.BoundProgram;
import dev.lockstep.pricing.program.Program;
import java.math.BigInteger;
import java.util.ArrayList;

/**
 * Sums one block's samples in the same order as a GPU warp does, so that the rounding is the same. Each lane adds its
 * own samples round by round, and then the lanes are added as a binary tree.
 */
public final class BlockAccumulator {
    private static final int LANES = BoundProgram.LANES;

    private final double[][] sums;

    public BlockAccumulator(Program program) {
        sums = new double[ExactSums.PER_OUTPUT * program.outputs().size()][LANES];
    }

    /** Adds one round of an output's values. Only the first {@code lanes} lanes hold samples. */
    public void add(int output, float[] values, float[] controls, int from, int lanes) {
        double[] plain = sums[ExactSums.PER_OUTPUT * output];
        double[] squares = sums[ExactSums.PER_OUTPUT * output + 1];
        double[] products = sums[ExactSums.PER_OUTPUT * output + 2];
        for (int lane = 0; lane < lanes; lane++) {
            double value = values[from + lane];
            plain[lane] += value;
            squares[lane] += value * value;
            products[lane] += value * controls[from + lane];
        }
    }

    /** Adds the lanes together, and returns the exact sums of a block that had the given number of samples. */
    public ExactSums finish(long samples) {
        var scaled = new ArrayList<BigInteger>();
        boolean finite = true;
        for (double[] lanes : sums) {
            for (int distance = LANES / 2; distance > 0; distance /= 2) {
                for (int lane = 0; lane < distance; lane++) {
                    lanes[lane] += lanes[lane + distance];
                }
            }
            finite &= Double.isFinite(lanes[0]);
            scaled.add(Double.isFinite(lanes[0]) ? scaled(lanes[0]) : BigInteger.ZERO);
        }
        return new ExactSums(samples, scaled, finite);
    }

    private static BigInteger scaled(double value) {
        int lowestBit = Math.getExponent(value) - (Double.PRECISION - 1);
        return BigInteger.valueOf((long) Math.scalb(value, -lowestBit)).shiftLeft(lowestBit + ExactSums.SCALE);
    }
}
