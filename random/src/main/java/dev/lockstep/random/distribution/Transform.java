package dev.lockstep.random.distribution;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.IntSupplier;

/**
 * Turns a fixed number of random words into one value. Because the number is fixed, a stream can skip to any value, a fill
 * can be shared among threads, and the lanes of a warp stay together however long one of them takes.
 */
public sealed interface Transform
        permits FixedTransform, LogNormal, Gamma, Poisson, Binomial, BoundedInteger, WeightedChoice {
    /** The largest shape, mean or number of trials. Below it, every count is exact as a double. */
    double MAX_PARAMETER = 1e15;

    ValueKind kind();

    /**
     * Returns the bits of the value for a random fraction of 128 bits. Only as many of its highest words are read as {@link
     * ValueKind#words} says. A value of 32 bits is returned as an {@code int} would be.
     */
    long bits(long high, long low);

    /** The parameters, each a {@code Long} or a {@code Double}. */
    List<Number> parameters();

    /** Takes a value's words, lowest first, and returns its bits. */
    default long draw(IntSupplier words) {
        int count = kind().words();
        if (count == 1) {
            return bits((long) words.getAsInt() << Integer.SIZE, 0);
        }
        long low = count == 4 ? nextLong(words) : 0;
        return bits(nextLong(words), low);
    }

    /** Replaces the 64-bit words at the start of an array with the bits of so many values, each of 64 bits. */
    default void convert(long[] words, int values) {
        boolean twoEach = kind().words() == 4;
        for (int i = 0; i < values; i++) {
            words[i] = twoEach ? bits(words[2 * i + 1], words[2 * i]) : bits(words[i], 0);
        }
    }

    /** Writes a value's bits to its place in a segment, in the machine's byte order. */
    default void store(MemorySegment values, long index, long bits) {
        if (kind().bytes() == Integer.BYTES) {
            values.setAtIndex(JAVA_INT_UNALIGNED, index, (int) bits);
        } else {
            values.setAtIndex(JAVA_LONG_UNALIGNED, index, bits);
        }
    }

    /** Reads what {@link #store} wrote. */
    default long load(MemorySegment values, long index) {
        return kind().bytes() == Integer.BYTES
                ? values.getAtIndex(JAVA_INT_UNALIGNED, index)
                : values.getAtIndex(JAVA_LONG_UNALIGNED, index);
    }

    private static long nextLong(IntSupplier words) {
        long low = Integer.toUnsignedLong(words.getAsInt());
        return (long) words.getAsInt() << Integer.SIZE | low;
    }
}
