package dev.lockstep.random;

import java.util.Arrays;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * Wraps one of the JDK's endless random streams, so that it gives the same values in the same order when it is made
 * parallel.
 *
 * <p>The JDK's own parallel streams call their generator from many threads at once. This spliterator splits by drawing
 * the next batch of values into an array, so only one thread draws at a time and each value keeps its position.
 */
final class OrderedDraws implements Spliterator.OfLong {
    /**
     * The size that stands for an endless stream. The JDK's spliterators take {@code Long.MAX_VALUE} itself to mean an
     * unknown size.
     */
    static final long ENDLESS = Long.MAX_VALUE - 1;

    private static final int MIN_BATCH = 1 << 10;
    private static final int MAX_BATCH = 1 << 21;

    private final LongSupplier next;
    private long remaining;

    /** An endless stream starts with small batches, since it cannot tell how few values are wanted. */
    private int batch;

    private OrderedDraws(long count, LongSupplier next) {
        this.next = next;
        remaining = count;
        batch = count == ENDLESS ? MIN_BATCH : MAX_BATCH;
    }

    static LongStream of(long count, LongStream endless) {
        return stream(count, endless.iterator()::nextLong);
    }

    static IntStream of(long count, IntStream endless) {
        return stream(count, endless.iterator()::nextInt).mapToInt(value -> (int) value);
    }

    static DoubleStream of(long count, DoubleStream endless) {
        var values = endless.iterator();
        return stream(count, () -> Double.doubleToRawLongBits(values.nextDouble()))
                .mapToDouble(Double::longBitsToDouble);
    }

    static <T> Stream<T> of(long count, Stream<T> endless) {
        long size = size(count);
        return StreamSupport.stream(
                Spliterators.spliterator(endless.limit(size).iterator(), size, Spliterator.ORDERED), false);
    }

    private static LongStream stream(long count, LongSupplier next) {
        return StreamSupport.longStream(new OrderedDraws(size(count), next), false);
    }

    private static long size(long count) {
        if (count < 0) {
            throw new IllegalArgumentException("a stream's size cannot be negative: " + count);
        }
        return Math.min(count, ENDLESS);
    }

    @Override
    public boolean tryAdvance(LongConsumer action) {
        if (remaining == 0) {
            return false;
        }
        remaining--;
        action.accept(next.getAsLong());
        return true;
    }

    /** Splits in half where it can. Many small batches would make a collector merge the same values again and again. */
    @Override
    public Spliterator.@Nullable OfLong trySplit() {
        long[] values = new long[(int) Math.min(remaining / 2, batch)];
        Arrays.setAll(values, _ -> next.getAsLong());
        remaining -= values.length;
        batch = Math.min(2 * batch, MAX_BATCH);
        return values.length == 0 ? null : Spliterators.spliterator(values, ORDERED);
    }

    @Override
    public int characteristics() {
        return ORDERED | SIZED | SUBSIZED;
    }

    @Override
    public long estimateSize() {
        return remaining;
    }
}
