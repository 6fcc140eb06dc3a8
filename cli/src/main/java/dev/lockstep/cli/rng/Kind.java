package dev.lockstep.cli.rng;

import dev.lockstep.random.Distribution;
import java.util.Locale;

/** The choices of {@code --distribution}. Each value is 32 bits. */
enum Kind {
    BITS(Distribution.BITS),
    UNIFORM(Distribution.UNIFORM),
    NORMAL(Distribution.NORMAL);

    final Distribution distribution;

    Kind(Distribution distribution) {
        this.distribution = distribution;
    }

    /** A word without a sign, or a float, which prints with the fewest digits that read back to the same bits. */
    Number value(int bits) {
        if (this == BITS) {
            return Integer.toUnsignedLong(bits);
        }
        return Float.intBitsToFloat(bits);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
