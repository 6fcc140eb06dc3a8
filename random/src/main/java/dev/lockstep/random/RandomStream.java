package dev.lockstep.random;

import dev.lockstep.random.distribution.Normal;
import dev.lockstep.random.distribution.Uniform;
import dev.lockstep.random.distribution.ValueKind;
import dev.lockstep.runtime.GpuBuffer;
import java.lang.foreign.MemorySegment;
import java.math.BigInteger;
import java.util.Objects;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Draws random values from a sequence of 32-bit words. Every value of a {@link Distribution} takes the next one, two or four
 * words, lowest first, so single draws and fills of any size may be mixed and give the same numbers. In a kernel, lane l of
 * a warp gets value 32c + l from its call number c.
 *
 * <p>It is for one thread at a time. Give each thread a stream of its own, from {@link Generator#stream} or {@link #split()}.
 * The Java streams that {@link #longs} and its like return may be made parallel, and then hold the same values in the same
 * order.
 */
public final class RandomStream implements RandomGenerator.JumpableGenerator, RandomGenerator.SplittableGenerator {
    private final Generator generator;
    private final long seed;
    private final long number;
    private final WordBuffer words;

    RandomStream(Generator generator, long seed, long number, BigInteger position) {
        this(generator, seed, number, new WordBuffer(generator.algorithm.open(seed, number)));
        words.skip(position);
    }

    private RandomStream(Generator generator, long seed, long number, WordBuffer words) {
        this.generator = generator;
        this.seed = seed;
        this.number = number;
        this.words = words;
    }

    /**
     * Opens a stream at the place that {@link #save} described, in this release or any later one.
     *
     * @throws IllegalArgumentException if the text is damaged, or has a later format version
     */
    public static RandomStream restore(String saved) {
        SavedStream place = SavedStream.parse(saved);
        return new RandomStream(place.generator(), place.seed(), place.stream(), place.position());
    }

    /** Describes the stream and its position, as one line of text that starts with its format version. */
    public String save() {
        return new SavedStream(generator, seed, number, words.position()).toString();
    }

    @Override
    public int nextInt() {
        return words.getAsInt();
    }

    @Override
    public long nextLong() {
        return words.nextLong();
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

    /** Returns the next value of any distribution. An integer above 2^53 is rounded. */
    public double nextDouble(Distribution distribution) {
        return distribution
                .transform
                .kind()
                .number(distribution.transform.draw(words))
                .doubleValue();
    }

    /**
     * Returns the next count, integer or index.
     *
     * @throws IllegalArgumentException if the distribution's values are not longs
     */
    public long nextLong(Distribution distribution) {
        distribution.require(ValueKind.Type.LONG);
        return distribution.transform.draw(words);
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

    /** The same as {@link #jumps()}. */
    @Override
    public Stream<RandomGenerator> rngs() {
        return jumps();
    }

    @Override
    public Stream<RandomGenerator> rngs(long count) {
        return jumps(count);
    }

    /** Takes four words as the seed and the number of another stream of the same generator, and opens that stream. */
    @Override
    public RandomStream split() {
        return split(this);
    }

    @Override
    public RandomStream split(SplittableGenerator source) {
        return generator.stream(source.nextLong(), source.nextLong() >>> 1);
    }

    @Override
    public Stream<SplittableGenerator> splits(long count) {
        return splits(count, this);
    }

    @Override
    public Stream<SplittableGenerator> splits(SplittableGenerator source) {
        return splits(OrderedDraws.ENDLESS, source);
    }

    @Override
    public Stream<SplittableGenerator> splits(long count, SplittableGenerator source) {
        Objects.requireNonNull(source);
        return OrderedDraws.of(count, Stream.<SplittableGenerator>generate(() -> split(source)));
    }

    /** Fills an array with the values that {@link #nextInt()} would return. */
    public void fill(int[] out) {
        words.fill(out);
    }

    /** Fills an array with the values that {@link #nextLong()} would return. */
    public void fill(long[] out) {
        fill(Distribution.BITS, MemorySegment.ofArray(out));
    }

    /** Fills an array with the values that {@link #nextFloat()} would return. */
    public void fillUniform(float[] out) {
        words.fillUniform(out);
    }

    /** Fills an array with the values that {@link #nextDouble()} would return. */
    public void fillUniform(double[] out) {
        fill(Distribution.UNIFORM_DOUBLE, MemorySegment.ofArray(out));
    }

    /** Fills an array with the values that {@link #nextGaussian()} would return. */
    public void fillNormal(float[] out) {
        words.fillNormal(out);
    }

    /**
     * Fills an array with a distribution's next values.
     *
     * @throws IllegalArgumentException if they are not doubles
     */
    public void fill(Distribution distribution, double[] out) {
        distribution.require(ValueKind.Type.DOUBLE);
        fill(distribution, MemorySegment.ofArray(out));
    }

    /**
     * Fills an array with a distribution's next values.
     *
     * @throws IllegalArgumentException if they are not longs
     */
    public void fill(Distribution distribution, long[] out) {
        distribution.require(ValueKind.Type.LONG);
        fill(distribution, MemorySegment.ofArray(out));
    }

    /**
     * Fills all of a segment, at any alignment, in the machine's byte order.
     *
     * @throws IllegalArgumentException if it is read-only, or its size is not a whole number of values
     */
    public void fill(Distribution distribution, MemorySegment out) {
        words.fill(distribution.transform, out, distribution.valuesToFill(out));
    }

    /**
     * Fills all of a buffer on its GPU, with the values that a segment would get, and returns when it is full.
     *
     * @throws IllegalArgumentException if its size is not a whole number of values
     * @throws dev.lockstep.runtime.UnavailableException if there is no compiler for the GPU
     */
    public void fill(Distribution distribution, GpuBuffer out) {
        words.fill(distribution.transform, out, distribution.valuesIn(out.bytes()));
    }

    /**
     * Skips 32-bit words, in a time that grows with the logarithm of their number.
     *
     * @throws IllegalArgumentException if the number is negative
     */
    public void skip(long count) {
        if (count < 0) {
            throw new IllegalArgumentException("a skip is from 0 to 2^63 - 1 words, which leaves out " + count);
        }
        words.skip(BigInteger.valueOf(count));
    }

    @Override
    public RandomStream copy() {
        return new RandomStream(generator, seed, number, words.copy());
    }

    /** Skips {@link #jumpDistance} words. For {@code philox} that is the same place in the next stream. */
    @Override
    public void jump() {
        words.skip(words.jumpWords());
    }

    /** The length of a jump in 32-bit words: 2^128 for a warp generator, 2^96 for {@code mwc160}, and 2^66 for {@code philox}. */
    @Override
    public double jumpDistance() {
        return words.jumpWords().doubleValue();
    }
}
