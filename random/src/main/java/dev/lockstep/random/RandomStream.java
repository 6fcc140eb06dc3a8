package dev.lockstep.random;

import static dev.lockstep.random.source.RowSource.ROW;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

import dev.lockstep.random.cuda.GpuFill;
import dev.lockstep.random.distribution.Normal;
import dev.lockstep.random.distribution.Uniform;
import dev.lockstep.random.source.RowSource;
import dev.lockstep.runtime.GpuBuffer;
import java.lang.foreign.MemorySegment;
import java.math.BigInteger;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Draws random values from a sequence of 32-bit words. Every value takes the next word, or the next two with the low
 * half first, so single draws and fills of any size may be mixed and give the same numbers. In a kernel, lane l of a
 * warp gets value 32c + l from its call number c.
 *
 * <p>It is for one thread at a time. Give each thread a stream of its own, from {@link Generator#stream}. The Java
 * streams that {@link #longs} and its like return may be made parallel, and then hold the same values in the same order.
 */
public final class RandomStream implements RandomGenerator.JumpableGenerator {
    private static final int BUFFER_ROWS = 16;
    private static final int BUFFER_WORDS = BUFFER_ROWS * ROW;

    /**
     * Receives {@code count} words of the buffer, from index {@code from}. The same fill has already delivered {@code
     * done} words.
     */
    @FunctionalInterface
    private interface Sink {
        void take(int from, long done, int count);
    }

    /** Supplies the words that follow those in the buffer. */
    private final RowSource source;

    private final int[] buffer = new int[BUFFER_WORDS];
    private int next = BUFFER_WORDS;

    RandomStream(RowSource source) {
        this.source = source;
    }

    @Override
    public int nextInt() {
        refillIfEmpty();
        return buffer[next++];
    }

    @Override
    public long nextLong() {
        long low = Integer.toUnsignedLong(nextInt());
        return (long) nextInt() << Integer.SIZE | low;
    }

    /** Returns a uniform float. It is an odd multiple of 2^-24, and so is never 0 or 1. */
    @Override
    public float nextFloat() {
        return Uniform.of(nextInt());
    }

    /** Returns a uniform double. It is an odd multiple of 2^-53, and so is never 0 or 1. */
    @Override
    public double nextDouble() {
        return Uniform.of(nextLong());
    }

    /** Returns a standard normal, made from one word and with a float's precision. It lies between -6.34 and 6.24. */
    @Override
    public double nextGaussian() {
        return Normal.of(nextInt());
    }

    /** The mean, plus the deviation times {@link #nextGaussian()}. */
    @Override
    public double nextGaussian(double mean, double deviation) {
        if (deviation < 0) {
            throw new IllegalArgumentException("a standard deviation cannot be negative: " + deviation);
        }
        return mean + deviation * nextGaussian();
    }

    @Override
    public IntStream ints() {
        return ints(OrderedDraws.ENDLESS);
    }

    @Override
    public IntStream ints(long count) {
        return OrderedDraws.of(count, JumpableGenerator.super.ints());
    }

    @Override
    public IntStream ints(int origin, int bound) {
        return ints(OrderedDraws.ENDLESS, origin, bound);
    }

    @Override
    public IntStream ints(long count, int origin, int bound) {
        return OrderedDraws.of(count, JumpableGenerator.super.ints(origin, bound));
    }

    @Override
    public LongStream longs() {
        return longs(OrderedDraws.ENDLESS);
    }

    @Override
    public LongStream longs(long count) {
        return OrderedDraws.of(count, JumpableGenerator.super.longs());
    }

    @Override
    public LongStream longs(long origin, long bound) {
        return longs(OrderedDraws.ENDLESS, origin, bound);
    }

    @Override
    public LongStream longs(long count, long origin, long bound) {
        return OrderedDraws.of(count, JumpableGenerator.super.longs(origin, bound));
    }

    @Override
    public DoubleStream doubles() {
        return doubles(OrderedDraws.ENDLESS);
    }

    @Override
    public DoubleStream doubles(long count) {
        return OrderedDraws.of(count, JumpableGenerator.super.doubles());
    }

    @Override
    public DoubleStream doubles(double origin, double bound) {
        return doubles(OrderedDraws.ENDLESS, origin, bound);
    }

    @Override
    public DoubleStream doubles(long count, double origin, double bound) {
        return OrderedDraws.of(count, JumpableGenerator.super.doubles(origin, bound));
    }

    @Override
    public DoubleStream equiDoubles(double left, double right, boolean withLeft, boolean withRight) {
        return OrderedDraws.of(
                OrderedDraws.ENDLESS, JumpableGenerator.super.equiDoubles(left, right, withLeft, withRight));
    }

    @Override
    public Stream<RandomGenerator> jumps() {
        return jumps(OrderedDraws.ENDLESS);
    }

    @Override
    public Stream<RandomGenerator> jumps(long count) {
        return OrderedDraws.of(count, JumpableGenerator.super.jumps());
    }

    /** Fills an array with the values that {@link #nextInt()} would return. */
    public void fill(int[] out) {
        int head = Math.min(out.length, BUFFER_WORDS - next);
        int rows = (out.length - head) / ROW;
        int tail = head + rows * ROW;
        drain(head, (from, _, count) -> System.arraycopy(buffer, from, out, 0, count));
        source.fill(out, head, rows);
        drain(out.length - tail, (from, _, count) -> System.arraycopy(buffer, from, out, tail, count));
    }

    /** Fills an array with the values that {@link #nextLong()} would return. */
    public void fill(long[] out) {
        fill(Distribution.BITS, MemorySegment.ofArray(out));
    }

    /** Fills an array with the values that {@link #nextFloat()} would return. */
    public void fillUniform(float[] out) {
        drain(out.length, (from, done, count) -> Uniform.convert(buffer, from, out, (int) done, count));
    }

    /** Fills an array with the values that {@link #nextDouble()} would return. */
    public void fillUniform(double[] out) {
        fill(Distribution.UNIFORM_DOUBLE, MemorySegment.ofArray(out));
    }

    /** Fills an array with the values that {@link #nextGaussian()} would return. */
    public void fillNormal(float[] out) {
        drain(out.length, (from, done, count) -> Normal.convert(buffer, from, out, (int) done, count));
    }

    /**
     * Fills all of a segment, at any alignment, in the machine's byte order.
     *
     * @throws IllegalArgumentException if it is read-only, or its size is not a whole number of values
     */
    public void fill(Distribution distribution, MemorySegment out) {
        long words = wordsIn(distribution, out.byteSize());
        if (out.isReadOnly()) {
            throw new IllegalArgumentException("a read-only segment cannot be filled");
        }
        switch (distribution) {
            case BITS ->
                drain(
                        words,
                        (from, done, count) ->
                                MemorySegment.copy(buffer, from, out, JAVA_INT_UNALIGNED, done * Integer.BYTES, count));
            case UNIFORM, NORMAL -> fillFloats(distribution, out, words);
            case UNIFORM_DOUBLE -> {
                for (long i = 0; i < words / 2; i++) {
                    out.setAtIndex(JAVA_DOUBLE_UNALIGNED, i, nextDouble());
                }
            }
        }
    }

    /**
     * Fills all of a buffer on its GPU, with the values that a segment would get, and returns when it is full.
     *
     * @throws IllegalArgumentException if its size is not a whole number of values
     * @throws dev.lockstep.runtime.UnavailableException if there is no compiler for the GPU
     */
    public void fill(Distribution distribution, GpuBuffer out) {
        long words = wordsIn(distribution, out.bytes());
        long address = out.address();
        GpuFill kernels = source.onGpu(out.device());
        Distribution ofWords = distribution == Distribution.UNIFORM_DOUBLE ? Distribution.BITS : distribution;
        // The GPU makes only whole rows of 32 words. The words before and after those rows are made on the CPU and
        // uploaded.
        int head = (int) Math.min(words, BUFFER_WORDS - next);
        long rows = (words - head) / ROW;
        int tail = (int) ((words - head) % ROW);
        send(ofWords, head, out, 0);
        if (rows > 0) {
            source.fill(kernels, ofWords, address + (long) head * Integer.BYTES, rows);
        }
        send(ofWords, tail, out, words - tail);
        if (ofWords != distribution) {
            kernels.wordsToDoubles(address, words / 2);
        }
    }

    /**
     * Skips 32-bit words, in a time that grows with the logarithm of their number.
     *
     * @throws IllegalArgumentException if the number is negative
     */
    public void skip(long words) {
        if (words < 0) {
            throw new IllegalArgumentException("a skip is from 0 to 2^63 - 1 words, which leaves out " + words);
        }
        long beyond = words - (BUFFER_WORDS - next);
        if (beyond <= 0) {
            next += (int) words;
            return;
        }
        source.skip(BigInteger.valueOf(beyond / ROW));
        refill();
        next = (int) (beyond % ROW);
    }

    @Override
    public RandomStream copy() {
        var copy = new RandomStream(source.copy());
        System.arraycopy(buffer, 0, copy.buffer, 0, BUFFER_WORDS);
        copy.next = next;
        return copy;
    }

    /** Skips {@link #jumpDistance} words. For {@code philox} that is the same place in the next stream. */
    @Override
    public void jump() {
        refillIfEmpty();
        int place = next;
        source.skip(source.jumpRows().subtract(BigInteger.valueOf(BUFFER_ROWS)));
        refill();
        next = place;
    }

    /** The length of a jump in 32-bit words: 2^128 for a warp generator, and 2^66 for {@code philox}. */
    @Override
    public double jumpDistance() {
        return source.jumpRows().doubleValue() * ROW;
    }

    private void fillFloats(Distribution distribution, MemorySegment out, long words) {
        float[] floats = new float[(int) Math.min(words, BUFFER_WORDS)];
        drain(words, (from, done, count) -> {
            if (distribution == Distribution.NORMAL) {
                Normal.convert(buffer, from, floats, 0, count);
            } else {
                Uniform.convert(buffer, from, floats, 0, count);
            }
            MemorySegment.copy(floats, 0, out, JAVA_FLOAT_UNALIGNED, done * Float.BYTES, count);
        });
    }

    private void send(Distribution distribution, int words, GpuBuffer out, long firstWord) {
        if (words > 0) {
            MemorySegment values = MemorySegment.ofArray(new int[words]);
            fill(distribution, values);
            out.write(firstWord * Integer.BYTES, values);
        }
    }

    private static long wordsIn(Distribution distribution, long bytes) {
        if (bytes % distribution.bytes != 0) {
            throw new IllegalArgumentException(
                    bytes + " bytes are not a whole number of " + distribution.bytes + "-byte values");
        }
        return bytes / Integer.BYTES;
    }

    private void drain(long words, Sink sink) {
        for (long done = 0; done < words; ) {
            refillIfEmpty();
            int count = (int) Math.min(words - done, BUFFER_WORDS - next);
            sink.take(next, done, count);
            next += count;
            done += count;
        }
    }

    private void refillIfEmpty() {
        if (next == BUFFER_WORDS) {
            refill();
        }
    }

    private void refill() {
        source.fill(buffer, 0, BUFFER_ROWS);
        next = 0;
    }
}
