package dev.lockstep.life.engine.hashlife.cpu;

import java.util.Arrays;

/** A bit for each record of a table, which can also say how many marked records come before one. */
final class MarkBits {
    private final long[] bits;
    private int[] before = {};

    /** Only record 0 is marked. */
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

    /** Marks a record, and says whether that is news. */
    boolean add(int number) {
        boolean had = has(number);
        bits[number / Long.SIZE] |= 1L << number;
        return !had;
    }

    void clear(int number) {
        bits[number / Long.SIZE] &= ~(1L << number);
    }

    /** The first marked record from this one on, or -1. */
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

    /** Counts the marks, which readies {@link #rank}. */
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
