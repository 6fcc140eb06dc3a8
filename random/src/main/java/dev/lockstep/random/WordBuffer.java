package dev.lockstep.random;

import static dev.lockstep.random.source.RowSource.ROW;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import dev.lockstep.random.cuda.FillRequest;
import dev.lockstep.random.distribution.FixedTransform;
import dev.lockstep.random.distribution.Normal;
import dev.lockstep.random.distribution.Transform;
import dev.lockstep.random.distribution.Uniform;
import dev.lockstep.random.distribution.ValueKind;
import dev.lockstep.random.source.RowSource;
import dev.lockstep.runtime.GpuBuffer;
import java.lang.foreign.MemorySegment;
import java.math.BigInteger;
import java.util.function.IntSupplier;

/** Hands out the words of a source that makes whole rows, singly or as fills, and counts how many it has handed out. */
final class WordBuffer implements IntSupplier {
    private static final int BUFFER_ROWS = 16;
    private static final int BUFFER_WORDS = BUFFER_ROWS * ROW;
    private static final BigInteger ROW_WORDS = BigInteger.valueOf(ROW);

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
    private long filledRows;
    private BigInteger skippedRows = BigInteger.ZERO;

    WordBuffer(RowSource source) {
        this.source = source;
    }

    @Override
    public int getAsInt() {
        refillIfEmpty();
        return buffer[next++];
    }

    /** Returns the next two words, low half first. */
    long nextLong() {
        int at = next;
        if (at < BUFFER_WORDS - 1) {
            next = at + 2;
            return (long) buffer[at + 1] << Integer.SIZE | Integer.toUnsignedLong(buffer[at]);
        }
        long low = Integer.toUnsignedLong(getAsInt());
        return (long) getAsInt() << Integer.SIZE | low;
    }

    /** The number of words that have been handed out or skipped. */
    BigInteger position() {
        return skippedRows.multiply(ROW_WORDS).add(BigInteger.valueOf(filledRows * ROW - buffered()));
    }

    BigInteger jumpWords() {
        return source.jumpRows().multiply(ROW_WORDS);
    }

    WordBuffer copy() {
        var copy = new WordBuffer(source.copy());
        System.arraycopy(buffer, 0, copy.buffer, 0, BUFFER_WORDS);
        copy.next = next;
        copy.filledRows = filledRows;
        copy.skippedRows = skippedRows;
        return copy;
    }

    void skip(BigInteger words) {
        BigInteger beyond = words.subtract(BigInteger.valueOf(buffered()));
        if (beyond.signum() <= 0) {
            next += words.intValue();
            return;
        }
        BigInteger[] rowsAndWords = beyond.divideAndRemainder(ROW_WORDS);
        source.skip(rowsAndWords[0]);
        skippedRows = skippedRows.add(rowsAndWords[0]);
        next = BUFFER_WORDS;
        if (rowsAndWords[1].signum() > 0) {
            refillIfEmpty();
            next = rowsAndWords[1].intValue();
        }
    }

    void fill(int[] out) {
        int head = Math.min(out.length, buffered());
        int rows = (out.length - head) / ROW;
        int tail = head + rows * ROW;
        drain(head, (from, _, count) -> System.arraycopy(buffer, from, out, 0, count));
        source.fill(out, head, rows);
        filledRows += rows;
        drain(out.length - tail, (from, _, count) -> System.arraycopy(buffer, from, out, tail, count));
    }

    void fillUniform(float[] out) {
        drain(out.length, (from, done, count) -> Uniform.convert(buffer, from, out, (int) done, count));
    }

    void fillNormal(float[] out) {
        drain(out.length, (from, done, count) -> Normal.convert(buffer, from, out, (int) done, count));
    }

    void fill(Transform transform, MemorySegment out, long values) {
        switch (transform.kind()) {
            case BITS ->
                drain(
                        values,
                        (from, done, count) ->
                                MemorySegment.copy(buffer, from, out, JAVA_INT_UNALIGNED, done * Integer.BYTES, count));
            case UNIFORM, NORMAL -> fillFloats(transform.kind(), out, values);
            default -> fillWide(transform, out, values);
        }
    }

    /** The values that start in the buffer are made on the CPU and uploaded. The last may reach into the GPU's first row. */
    void fill(Transform transform, GpuBuffer out, long values) {
        ValueKind kind = transform.kind();
        int head = (int) Math.min(values, Math.ceilDiv(buffered(), kind.words()));
        long address = out.address() + (long) head * kind.bytes();
        if (head > 0) {
            MemorySegment first = MemorySegment.ofArray(new byte[head * kind.bytes()]);
            copy().fill(transform, first, head);
            out.write(0, first);
        }
        int offset = head == values ? 0 : head * kind.words() - buffered();
        Runnable advance = () -> skip(BigInteger.valueOf(values * kind.words()));
        source.fillOnGpu(new FillRequest(out.device(), transform, address, values - head, offset, advance));
    }

    private void fillFloats(ValueKind kind, MemorySegment out, long words) {
        float[] floats = new float[(int) Math.min(words, BUFFER_WORDS)];
        drain(words, (from, done, count) -> {
            if (kind == ValueKind.NORMAL) {
                Normal.convert(buffer, from, floats, 0, count);
            } else {
                Uniform.convert(buffer, from, floats, 0, count);
            }
            MemorySegment.copy(floats, 0, out, JAVA_FLOAT_UNALIGNED, done * Float.BYTES, count);
        });
    }

    private void fillWide(Transform transform, MemorySegment out, long values) {
        int words = transform.kind().words();
        int most = BUFFER_WORDS / words;
        long[] wide = new long[(int) Math.min(values, most) * words / 2];
        for (long done = 0; done < values; done += most) {
            int count = (int) Math.min(values - done, most);
            fill(FixedTransform.BITS, MemorySegment.ofArray(wide), (long) count * words);
            transform.convert(wide, count);
            MemorySegment.copy(wide, 0, out, JAVA_LONG_UNALIGNED, done * Long.BYTES, count);
        }
    }

    private void drain(long words, Sink sink) {
        for (long done = 0; done < words; ) {
            refillIfEmpty();
            int count = (int) Math.min(words - done, buffered());
            sink.take(next, done, count);
            next += count;
            done += count;
        }
    }

    private int buffered() {
        return BUFFER_WORDS - next;
    }

    private void refillIfEmpty() {
        if (next == BUFFER_WORDS) {
            source.fill(buffer, 0, BUFFER_ROWS);
            filledRows += BUFFER_ROWS;
            next = 0;
        }
    }
}
