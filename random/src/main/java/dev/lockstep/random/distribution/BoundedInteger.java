package dev.lockstep.random.distribution;

import java.util.List;

/**
 * Gives integers from 0 to bound - 1, as the whole part of the bound times a fraction of 128 bits. Each result then has at
 * least 2^65 fractions, and no result has more than one fraction more than another.
 */
public record BoundedInteger(long bound) implements Transform {
    public BoundedInteger {
        if (bound < 1) {
            throw new IllegalArgumentException("an integer's bound must be from 1 to 2^63 - 1, not " + bound);
        }
    }

    @Override
    public ValueKind kind() {
        return ValueKind.INTEGER;
    }

    @Override
    public long bits(long high, long low) {
        long fraction = high * bound;
        boolean carries = Long.compareUnsigned(fraction + Math.unsignedMultiplyHigh(low, bound), fraction) < 0;
        return Math.unsignedMultiplyHigh(high, bound) + (carries ? 1 : 0);
    }

    @Override
    public List<Number> parameters() {
        return List.of(bound);
    }
}
