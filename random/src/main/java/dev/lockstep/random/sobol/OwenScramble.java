package dev.lockstep.random.sobol;

import dev.lockstep.random.Philox;
import dev.lockstep.random.distribution.SplitMix;

/**
 * Owen's nested scrambling, in which each binary digit of a coordinate is flipped by a random function of the digits before
 * it. As Laine and Karras (2011) showed, arithmetic on the reversed digits does that, because carries move only one way.
 *
 * <p>Multiplying by a random odd number and adding a random number already gives any two points the same joint
 * distribution as Owen's tree of random flips, and so gives an estimate the same variance. The further rounds mix the
 * flips of three points and more.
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
        int x = Integer.reverse(coordinate) * (keys[at] | 1) + keys[at + 1];
        x ^= x * 0x9E3779BA;
        x = x * (keys[at + 2] | 1) + keys[at + 3];
        long high = Integer.toUnsignedLong(Integer.reverse(x ^ x * 0x85EBCA6E));
        return high << 32 | SplitMix.word((long) (keys[at + 1] ^ keys[at + 3]) << 32 | high, 1) >>> 32;
    }
}
