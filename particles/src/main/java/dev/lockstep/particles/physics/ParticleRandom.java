package dev.lockstep.particles.physics;

import static java.lang.Math.fma;

import dev.lockstep.particles.Range;
import dev.lockstep.random.Philox;
import dev.lockstep.random.distribution.Normal;
import dev.lockstep.random.distribution.Uniform;

/**
 * Generates counter-based random numbers. They depend on the seed, their source, a particle's id and the step, and
 * never on where the particle is stored. Only one thread may use an instance at a time.
 */
public final class ParticleRandom {
    /** Source numbers: emitter e uses e, its scatter uses SCATTERS + e, and force f uses FORCES + f. */
    public static final int SCATTERS = 256;

    public static final int FORCES = 512;

    private final long seed;
    private final int[] words = new int[4];

    public ParticleRandom(long seed) {
        this.seed = seed;
    }

    /**
     * Generates four random words. The Philox counter holds the id, 48 bits of step, 6 bits of block and 10 bits of
     * source.
     */
    public void generate(int source, int block, long id, long step) {
        int last = (int) (step >>> 32) | block << 16 | source << 22;
        Philox.generate(seed, (int) id, (int) (id >>> 32), (int) step, last, words);
    }

    /** Returns one of the four words as a uniform number between 0 and 1. */
    public double uniform(int index) {
        return Uniform.of(words[index]);
    }

    /** Returns one of the four words as a standard normal number. */
    public double normal(int index) {
        return Normal.of(words[index]);
    }

    /** Returns one of the four words as a uniform number between −1 and 1. */
    public double signedUniform(int index) {
        return fma(uniform(index), 2, -1);
    }

    /** Returns one of the four words as a uniform number in a range. */
    public double from(Range range, int index) {
        double min = range.preciseMin();
        return min == range.preciseMax() ? min : fma(uniform(index), range.preciseMax() - min, min);
    }
}
