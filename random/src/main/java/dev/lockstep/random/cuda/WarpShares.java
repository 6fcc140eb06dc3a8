package dev.lockstep.random.cuda;

import dev.lockstep.random.distribution.ValueKind;
import dev.lockstep.random.warp.WarpParameters;
import java.math.BigInteger;
import java.util.ArrayList;

/**
 * How a fill's rows of 32 words are divided among warps. A warp reaches its first row with a polynomial from a table, which
 * takes milliseconds to compute. So fills of similar sizes get the same shares, and use the same table.
 *
 * @param rows the rows in each warp's share, which hold whole values
 * @param maxWarps the number of polynomials in the table
 */
record WarpShares(long rows, int maxWarps) {
    /** Each warp starts with a jump that costs 1,024 steps or more, so a smaller share would gain little. */
    private static final long MIN_ROWS = 256;

    /** Below this, a share is a power of two. Above it, keeping all multiprocessors equally busy is worth more tables. */
    private static final long FINE_ROWS = 4096;

    private static final int FINE_STEPS = 64;

    /** The warps on each multiprocessor. Few write to memory fastest, but more are needed to hide the latency of arithmetic. */
    private static final int WARPS_FOR_CHEAP_VALUES = 8, WARPS_FOR_OTHERS = 16;

    static WarpShares of(long totalRows, ValueKind kind, int multiprocessors) {
        boolean cheap = kind == ValueKind.BITS || kind == ValueKind.UNIFORM || kind == ValueKind.UNIFORM_DOUBLE;
        int warps = multiprocessors * (cheap ? WARPS_FOR_CHEAP_VALUES : WARPS_FOR_OTHERS);
        long least = Math.max(MIN_ROWS, Math.ceilDiv(totalRows, warps));
        long step = Long.highestOneBit(least) / (least < FINE_ROWS ? 1 : FINE_STEPS);
        return new WarpShares(Math.ceilDiv(least, step) * step, warps);
    }

    /** For each warp, the polynomial that jumps to the start of its share. These do not depend on the seed. */
    int[] jumps(WarpParameters set) {
        long[] one = set.modulus().powerOfX(BigInteger.valueOf(rows));
        var all = new ArrayList<long[]>();
        all.add(set.modulus().powerOfX(BigInteger.ZERO));
        while (all.size() < maxWarps) {
            int warp = all.size();
            all.add(
                    warp % 2 == 0
                            ? set.modulus().square(all.get(warp / 2))
                            : set.modulus().multiply(one, all.getLast()));
        }
        return CudaHeader.flatten(all);
    }
}
