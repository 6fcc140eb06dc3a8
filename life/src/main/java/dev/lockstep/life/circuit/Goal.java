package dev.lockstep.life.circuit;

import java.util.function.IntPredicate;

/**
 * A partly specified Boolean function that the search must produce. It is 1 in the cases of {@code on}, 0 in those of
 * {@code off}, and free in the rest.
 *
 * <p>A <em>case</em> is one assignment of the inputs. A set of cases, like a value, is an array with a bit for each
 * case.
 */
final class Goal {
    final long[] on;
    final long[] off;

    /**
     * Keeps the arrays, and may change them. Case 0, where all inputs are 0, is always off, as {@link GateSet}
     * explains.
     */
    Goal(long[] on, long[] off) {
        this.on = on;
        this.off = off;
        off[0] |= 1;
    }

    /** Returns the set of the cases from 0 to {@code count - 1} that pass a test. */
    static long[] cases(int count, IntPredicate test) {
        long[] set = new long[Math.ceilDiv(count, Long.SIZE)];
        for (int i = 0; i < count; i++) {
            set[i >>> 6] |= test.test(i) ? 1L << i : 0;
        }
        return set;
    }

    /** Returns the goal of equalling a value in the cases of the care set. */
    static Goal toEqual(long[] value, long[] careSet) {
        long[] on = new long[value.length];
        long[] off = new long[value.length];
        for (int i = 0; i < value.length; i++) {
            on[i] = value[i] & careSet[i];
            off[i] = ~value[i] & careSet[i];
        }
        return new Goal(on, off);
    }

    /** Restricts this goal to the cases in which a value is 1, or to those in which it is 0. */
    Goal where(long[] value, boolean set) {
        long[] careSet = new long[on.length];
        for (int i = 0; i < careSet.length; i++) {
            careSet[i] = (on[i] | off[i]) & (set ? value[i] : ~value[i]);
        }
        return toEqual(on, careSet);
    }

    /**
     * Works out which rows of a gate's truth table the goal forces, if the gate reads these three values.
     *
     * @return a bit for each row that must be 1 in the low byte, and for each that must be 0 in the next byte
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

    /** Returns the cases in which a value equals the low bit of {@code bit}. */
    static long match(long value, int bit) {
        return value ^ ((bit & 1) - 1L);
    }
}
