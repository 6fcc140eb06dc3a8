package dev.lockstep.random.distribution;

import static dev.lockstep.random.distribution.PortableFunctions.exp;
import static dev.lockstep.random.distribution.PortableFunctions.log;
import static dev.lockstep.random.distribution.PortableFunctions.log1p;
import static dev.lockstep.random.distribution.PortableFunctions.polynomial;

import java.util.List;

/**
 * Gives gamma variates with scale 1, by the rejection method of Marsaglia and Tsang (2000). A candidate is d (1 + y)^3, where
 * y is c times a normal. The first normal comes from the stream's word, and all further draws from {@link SplitMix}, with
 * that word as its seed. A shape below 1 is raised by 1, and the result is then scaled by a power of a uniform.
 */
public final class Gamma implements Transform {
    /** The first three terms of the series of log(1 + y), divided by y. */
    private static final double[] LOG_START = {1, -1.0 / 2, 1.0 / 3};

    private final double shape;
    private final double d;
    private final double c;

    public Gamma(double shape) {
        if (!(shape > 0 && shape <= MAX_PARAMETER)) {
            throw new IllegalArgumentException("a gamma's shape must be above 0 and at most 1e15, not " + shape);
        }
        this.shape = shape;
        d = (shape < 1 ? shape + 1 : shape) - 1.0 / 3;
        c = PortableFunctions.inverseSqrt(9 * d);
    }

    @Override
    public ValueKind kind() {
        return ValueKind.GAMMA;
    }

    @Override
    public long bits(long high, long low) {
        int drawn = 0;
        double y = c * DoubleNormal.of(high);
        while (rejects(y, Uniform.of(SplitMix.word(high, ++drawn)))) {
            y = c * DoubleNormal.of(SplitMix.word(high, ++drawn));
        }
        double root = y + 1;
        double value = d * (root * root * root);
        return Double.doubleToRawLongBits(
                shape < 1 ? value * exp(-Exponential.of(SplitMix.word(high, drawn + 1)) / shape) : value);
    }

    /**
     * The logarithm of the chance to accept is written so that a large shape loses no digits. It is at least -3 d y^4 / (4
     * min(1 + y, 1)), which settles most candidates without a logarithm.
     */
    private boolean rejects(double y, double uniform) {
        if (y <= -1) {
            return true;
        }
        double square = y * y;
        if (uniform * Math.min(y + 1, 1) > 0.75 * d * (square * square)) {
            return false;
        }
        return log(1 - uniform) > 3 * d * (log1p(y) - y * polynomial(y, LOG_START));
    }

    @Override
    public List<Number> parameters() {
        return List.of(shape);
    }
}
