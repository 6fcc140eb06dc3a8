package dev.lockstep.life.kernel.count;

import static dev.lockstep.life.kernel.count.BitCircuit.FALSE;
import static dev.lockstep.life.kernel.count.BitCircuit.TRUE;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * Adds up bit-sliced numbers with a tree of full adders, modulo a power of two. That takes about one adder for each bit
 * that goes in, however many numbers there are.
 */
public final class BitAdder {
    private final BitCircuit<?> circuit;

    /** The signals that are still to be added, for each binary digit. */
    private final List<Deque<Integer>> columns = new ArrayList<>();

    private long constant;

    /** Starts a sum of this many planes at 0. */
    public BitAdder(BitCircuit<?> circuit, int planes) {
        this.circuit = circuit;
        for (int plane = 0; plane < planes; plane++) {
            columns.add(new ArrayDeque<>());
        }
    }

    /**
     * Adds a multiple of a number.
     *
     * @param signed whether the number is in two's complement, so that its highest plane counts negatively
     */
    public BitAdder add(int[] planes, boolean signed, int weight) {
        for (int plane = 0; plane < planes.length; plane++) {
            long value = (long) weight << plane;
            add(planes[plane], signed && plane == planes.length - 1 ? -value : value);
        }
        return this;
    }

    private void add(int signal, long value) {
        // Subtracting a bit is the same as adding its complement and subtracting 1.
        constant += Math.min(0, value);
        for (int digit = 0; digit < columns.size(); digit++) {
            if ((Math.abs(value) >> digit & 1) != 0) {
                columns.get(digit).add(value < 0 ? BitCircuit.not(signal) : signal);
            }
        }
    }

    /** Makes the adders, and returns the planes of the sum from the lowest on. */
    public int[] sum() {
        int[] sum = new int[columns.size()];
        for (int digit = 0; digit < sum.length; digit++) {
            Deque<Integer> column = columns.get(digit);
            if ((constant >> digit & 1) != 0) {
                column.addFirst(TRUE);
            }
            // An adder takes two signals off a column, so it must start with an odd number.
            if (column.size() % 2 == 0) {
                column.addFirst(FALSE);
            }
            while (column.size() > 1) {
                int a = column.removeFirst();
                int b = column.removeFirst();
                int c = column.removeFirst();
                column.addFirst(circuit.parity(a, b, c));
                if (digit + 1 < sum.length) {
                    columns.get(digit + 1).add(circuit.majority(a, b, c));
                }
            }
            sum[digit] = column.removeFirst();
        }
        return sum;
    }
}
