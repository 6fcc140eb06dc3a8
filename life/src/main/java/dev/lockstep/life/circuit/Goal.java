package dev.lockstep.life.circuit;

import java.util.function.IntPredicate;

/**
 * What a value must be, as sets of cases: 1 in those of {@code on}, 0 in those of {@code off}, and anything in the
 * rest. A set of cases, like a value, is a bit for each case.
 */
final class Goal {
    final long[] on;
    final long[] off;

    /** Takes the arrays over. Case 0, where all inputs are 0, is always off: see {@link GateSet}. */
    Goal(long[] on, long[] off) {
        this.on = on;
        this.off = off;
        off[0] |= 1;
    }

    /** The value that is 1 in the cases, from 0 to {@code count - 1}, that pass the test. */
    static long[] cases(int count, IntPredicate test) {
        long[] set = new long[Math.ceilDiv(count, Long.SIZE)];
        for (int i = 0; i < count; i++) {
            set[i >>> 6] |= test.test(i) ? 1L << i : 0;
        }
        return set;
    }

    /** To equal a value in the cases that matter. */
    static Goal toEqual(long[] value, long[] matter) {
        long[] on = new long[value.length];
        long[] off = new long[value.length];
        for (int i = 0; i < value.length; i++) {
            on[i] = value[i] & matter[i];
            off[i] = ~value[i] & matter[i];
        }
        return new Goal(on, off);
    }

    /** This goal, in only those cases in which a value is set, or only those in which it is clear. */
    Goal where(long[] value, boolean set) {
        long[] matter = new long[on.length];
        for (int i = 0; i < matter.length; i++) {
            matter[i] = (on[i] | off[i]) & (set ? value[i] : ~value[i]);
        }
        return toEqual(on, matter);
    }

    /**
     * Which rows of a gate's table the goal forces, if the gate reads these three values.
     *
     * @return the rows that must be 1, plus 256 times the rows that must be 0
     */
    int rows(long[] a, long[] b, long[] c) {
        int ones = 0;
        int zeros = 0;
        for (int i = 0; i < on.length; i++) {
            for (int row = 0; row < 8; row++) {
                long cases = match(a[i], row >> 2) & match(b[i], row >> 1) & match(c[i], row);
                ones |= (cases & on[i]) != 0 ? 1 << row : 0;
                zeros |= (cases & off[i]) != 0 ? 1 << row : 0;
            }
        }
        return ones | zeros << 8;
    }

    /** The cases in which a value equals the low bit of {@code bit}. */
    static long match(long value, int bit) {
        return value ^ ((bit & 1) - 1L);
    }
}
