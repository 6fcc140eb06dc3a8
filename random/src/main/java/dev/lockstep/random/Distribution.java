package dev.lockstep.random;

/** What a fill makes of a stream's 32-bit words. A value takes as many words as it fills. */
public enum Distribution {
    /** The words themselves, as from {@link RandomStream#nextInt()}. */
    BITS(Integer.BYTES),

    /** Floats, as from {@link RandomStream#nextFloat()}. */
    UNIFORM(Float.BYTES),

    /** Doubles, as from {@link RandomStream#nextDouble()}. */
    UNIFORM_DOUBLE(Double.BYTES),

    /** Floats, as from {@link RandomStream#nextGaussian()}. */
    NORMAL(Float.BYTES);

    final int bytes;

    Distribution(int bytes) {
        this.bytes = bytes;
    }
}
