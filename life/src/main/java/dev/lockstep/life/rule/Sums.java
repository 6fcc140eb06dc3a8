package dev.lockstep.life.rule;

import java.util.BitSet;
import java.util.StringJoiner;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The sums of neighbours at which a higher-range rule has a birth, or survival. No negative sum is among them. */
final class Sums implements IntPredicate {
    private final BitSet sums;

    Sums(BitSet sums) {
        this.sums = (BitSet) sums.clone();
    }

    /** The sums from 0 to {@code max} that pass a test. */
    static Sums upTo(int max, IntPredicate test) {
        var sums = new BitSet();
        for (int sum = max; sum >= 0; sum--) {
            sums.set(sum, test.test(sum));
        }
        return new Sums(sums);
    }

    @Override
    public boolean test(int sum) {
        return sum >= 0 && sums.get(sum);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Sums that && sums.equals(that.sums);
    }

    @Override
    public int hashCode() {
        return sums.hashCode();
    }

    /** Spells the sums as an HROT rule does, such as {@code 0,7-12,27}. */
    @Override
    public String toString() {
        var text = new StringJoiner(",");
        for (int first = sums.nextSetBit(0); first >= 0; first = sums.nextSetBit(sums.nextClearBit(first))) {
            int last = sums.nextClearBit(first) - 1;
            text.add(first == last ? Integer.toString(first) : first + "-" + last);
        }
        return text.toString();
    }
}
