package dev.lockstep.random.sobol;

import dev.lockstep.random.Philox;
import dev.lockstep.random.distribution.SplitMix;

/**
 * Owen's nested scrambling, in which each binary digit of a coordinate is flipped by a random function of the digits before
 * it. As Laine and Karras (2011) showed, arithmetic on the reversed digits does that, because carries move only one way.
 *
 * <p>Multiplying by a random odd number and adding a random number already gives any two points the same joint
 * distribution as Owen's tree of random flips, and so gives an estimate the same variance. The quadratic step after it
 * mixes the flips of more points, so that the estimate is close to normal as well.
 */
public final class OwenScramble {
    /** The high half of the Philox position that gives the keys. No skip of the {@code philox} generator reaches that far. */
    private static final int KEYS_POSITION = -2;

    private static final int KEYS = 4;

    private final long seed;
    private final long stream;
    private final int[] keys;

    public OwenScramble(int dimensions, long seed, long stream) {
        this.seed = seed;
        this.stream = stream;
        keys = new int[dimensions * KEYS];
        int[] block = new int[KEYS];
        for (int dimension = 0; dimension < dimensions; dimension++) {
            Philox.generate(seed, dimension, KEYS_POSITION, (int) stream, (int) (stream >>> 32), block);
            System.arraycopy(block, 0, keys, dimension * KEYS, KEYS);
        }
    }

    public long seed() {
        return seed;
    }

    public long stream() {
        return stream;
    }

    /** Scrambles a coordinate to 64 digits. No two points share their first 32, so the rest are a hash of those. */
    long apply(int dimension, int coordinate) {
        int at = dimension * KEYS;
        int x = (Integer.reverse(coordinate) ^ keys[at]) * (keys[at + 1] | 1) + keys[at + 2];
        int evenKey = keys[at + 3] & ~1;
        long high = Integer.toUnsignedLong(Integer.reverse(x ^ x * (2 * x + evenKey)));
        return high << 32 | SplitMix.word((long) (keys[at + 2] ^ evenKey) << 32 | high, 1) >>> 32;
    }
}
