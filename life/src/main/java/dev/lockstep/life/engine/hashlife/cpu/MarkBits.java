package dev.lockstep.life.engine.hashlife.cpu;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;

/** A mark bit for each record of a table. It can also give a record's rank, the number of marked records before it. */
final class MarkBits {
    private static final VarHandle LONG = MethodHandles.arrayElementVarHandle(long[].class);

    private final long[] bits;
    private int[] before = {};

    /** Starts with only record 0 marked. */
    MarkBits(int count) {
        bits = new long[count / Long.SIZE + 1];
        bits[0] = 1;
    }

    static MarkBits all(int count) {
        var marks = new MarkBits(count);
        Arrays.fill(marks.bits, -1);
        marks.bits[count / Long.SIZE] = (1L << count) - 1;
        return marks;
    }

    /** Returns 1 if a record is marked, and else 0. */
    int bit(int number) {
        return (int) (bits[number / Long.SIZE] >>> number) & 1;
    }

    boolean has(int number) {
        return bit(number) != 0;
    }

    /** Marks a record, and returns whether it was unmarked before. Several threads may do so at once. */
    boolean add(int number) {
        long bit = 1L << number;
        return !has(number) && ((long) LONG.getAndBitwiseOr(bits, number / Long.SIZE, bit) & bit) == 0;
    }

    void clear(int number) {
        bits[number / Long.SIZE] &= ~(1L << number);
    }

    /** Returns the first marked record at or after {@code from}, or {@code end} if there is none before that. */
    int next(int from, int end) {
        int word = from / Long.SIZE;
        long rest = bits[word] & (-1L << from);
        while (rest == 0) {
            if (++word > end / Long.SIZE) {
                return end;
            }
            rest = bits[word];
        }
        return Math.min(end, word * Long.SIZE + Long.numberOfTrailingZeros(rest));
    }

    /** Counts the marks. This must be called before {@link #rank}. */
    int count() {
        before = new int[bits.length];
        int sum = 0;
        for (int word = 0; word < bits.length; word++) {
            before[word] = sum;
            sum += Long.bitCount(bits[word]);
        }
        return sum;
    }

    int rank(int number) {
        return before[number / Long.SIZE] + Long.bitCount(bits[number / Long.SIZE] & ((1L << number) - 1));
    }
}
