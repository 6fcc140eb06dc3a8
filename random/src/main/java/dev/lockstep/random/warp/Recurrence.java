package dev.lockstep.random.warp;

import static dev.lockstep.random.warp.WarpParameters.LANES;

import dev.lockstep.random.gf2.Polynomials;
import java.math.BigInteger;
import java.util.Arrays;

/**
 * The linear part of a warp generator's state. It is a ring buffer of rows, each of which has one word for every lane.
 */
final class Recurrence {
    final WarpParameters set;
    final int[] ring;

    /** The index at which the oldest row starts. The newest row is the one before it in the ring. */
    int oldest;

    private final int[] received = new int[LANES];

    /** Takes ownership of the rows, which come oldest first. */
    Recurrence(WarpParameters set, int[] rows) {
        this.set = set;
        this.ring = rows;
    }

    /** The state whose only set bit is the lowest of one lane's newest word. */
    static Recurrence fromOneBit(WarpParameters set, int lane) {
        int[] rows = new int[set.depth() * LANES];
        rows[rows.length - LANES + lane] = 1;
        return new Recurrence(set, rows);
    }

    int newest(int lane) {
        return ring[(oldest - LANES + lane) & (ring.length - 1)];
    }

    int received(int lane) {
        return ring[oldest + WarpParameters.source(lane)];
    }

    /** A copy of the rows, oldest first. */
    int[] rows() {
        int[] rows = new int[ring.length];
        addTo(rows);
        return rows;
    }

    int setBits() {
        return Arrays.stream(ring).map(Integer::bitCount).sum();
    }

    void step() {
        for (int lane = 0; lane < LANES; lane++) {
            received[lane] = received(lane);
        }
        for (int lane = 0; lane < LANES; lane++) {
            int rotated = Integer.rotateLeft(newest(lane), set.rotations[lane]);
            ring[oldest + lane] = received[lane] ^ (rotated & set.masks[lane]);
        }
        oldest = (oldest + LANES) & (ring.length - 1);
    }

    /**
     * Skips steps. The state after any number of steps is a sum of some of the next {@code stateBits} states, and the
     * jump polynomial says which.
     */
    void skip(BigInteger steps) {
        if (steps.compareTo(BigInteger.valueOf(set.stateBits())) <= 0) {
            for (int step = steps.intValue(); step > 0; step--) {
                step();
            }
            return;
        }
        long[] polynomial = set.jump(steps);
        int[] sum = new int[ring.length];
        for (int power = 0; power < set.stateBits(); power++) {
            if (Polynomials.coefficient(polynomial, power)) {
                addTo(sum);
            }
            step();
        }
        System.arraycopy(sum, 0, ring, 0, ring.length);
        oldest = 0;
    }

    private void addTo(int[] rows) {
        for (int i = 0; i < ring.length; i++) {
            rows[i] ^= ring[(oldest + i) & (ring.length - 1)];
        }
    }
}
