package dev.lockstep.particles.state;

import dev.lockstep.random.distribution.SplitMix;

/**
 * Computes the digest of a run: the sum, modulo 2^64, of a hash of each particle's id and values. The kernel
 * {@code digest} in step.cu does the same arithmetic.
 */
public final class ParticleDigest {
    private ParticleDigest() {}

    /** Returns the digest of the slots in the range [from, to). */
    public static long of(ParticleStorage storage, int from, int to) {
        int doubles = storage.columns().doubles();
        long sum = 0;
        for (int slot = from; slot < to; slot++) {
            long hash = mix(storage.id(slot));
            for (int column = 0; column < doubles; column++) {
                hash = mix(hash ^ storage.word(column, slot));
            }
            sum += hash;
        }
        return sum;
    }

    /** Scrambles a value with one step of SplitMix64. */
    public static long mix(long value) {
        return SplitMix.word(value, 1);
    }
}
