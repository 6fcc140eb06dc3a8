package dev.lockstep.random;

/**
 * The kinds of value that can be made from a stream's 32-bit words. A 32-bit value takes one word, and a double takes
 * two.
 */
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
