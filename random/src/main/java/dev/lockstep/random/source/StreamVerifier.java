package dev.lockstep.random.source;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

import dev.lockstep.random.Distribution;
import dev.lockstep.random.distribution.Normal;
import dev.lockstep.random.distribution.Uniform;
import java.lang.foreign.MemorySegment;
import java.math.BigInteger;
import java.util.OptionalLong;

/** Checks the results of a fill by computing the same stream one value at a time, with no vectors and no GPU. */
public final class StreamVerifier {
    private final RowSource source;
    private final int[] row = new int[RowSource.ROW];
    private int next;

    public StreamVerifier(Algorithm algorithm, long seed, long stream, long skip) {
        source = algorithm.open(seed, stream);
        source.skip(BigInteger.valueOf(skip / RowSource.ROW));
        source.fillScalar(row, 0, 1);
        next = (int) (skip % RowSource.ROW);
    }

    /** Compares 32-bit values with the stream's next values, and returns the index of the first that differs. */
    public OptionalLong firstDifference(Distribution distribution, MemorySegment values) {
        for (long i = 0; i < values.byteSize() / Integer.BYTES; i++) {
            if (values.getAtIndex(JAVA_INT_UNALIGNED, i) != expected(distribution)) {
                return OptionalLong.of(i);
            }
        }
        return OptionalLong.empty();
    }

    private int expected(Distribution distribution) {
        if (next == row.length) {
            source.fillScalar(row, 0, 1);
            next = 0;
        }
        int word = row[next++];
        return switch (distribution) {
            case BITS -> word;
            case UNIFORM -> Float.floatToRawIntBits(Uniform.of(word));
            case NORMAL -> Float.floatToRawIntBits(Normal.of(word));
            case UNIFORM_DOUBLE -> throw new IllegalArgumentException("a double is not a 32-bit value");
        };
    }
}
