package dev.lockstep.life.engine.hashlife.cpu;

import java.util.Arrays;

/** A mark bit for each record of a table. It can also give a record's rank, the number of marked records before it. */
final class MarkBits {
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

    boolean has(int number) {
        return (bits[number / Long.SIZE] >>> number & 1) != 0;
    }

    /** Marks a record, and returns whether it was unmarked before. */
    boolean add(int number) {
        boolean had = has(number);
        bits[number / Long.SIZE] |= 1L << number;
        return !had;
    }

    void clear(int number) {
        bits[number / Long.SIZE] &= ~(1L << number);
    }

    /** Returns the first marked record at or after {@code from}, or -1 if there is none. */
    int next(int from) {
        int word = from / Long.SIZE;
        long rest = word < bits.length ? bits[word] & (-1L << from) : 0;
        while (rest == 0) {
            if (++word >= bits.length) {
                return -1;
            }
            rest = bits[word];
        }
        return word * Long.SIZE + Long.numberOfTrailingZeros(rest);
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
