package dev.lockstep.life.analysis;

import java.util.Arrays;

/** Keeps a pattern's recent populations, taken at equal intervals, and finds periods in them. */
public final class PopulationHistory {
    /** The maximum number of populations that a search looks at. */
    static final int WINDOW = 1 << 16;

    private long[] values = new long[1024];
    private int size;

    public void clear() {
        size = 0;
    }

    public void add(long population) {
        if (size == 2 * WINDOW) {
            System.arraycopy(values, WINDOW, values, 0, WINDOW);
            size = WINDOW;
        } else if (size == values.length) {
            values = Arrays.copyOf(values, 2 * size);
        }
        values[size++] = population;
    }

    /**
     * Returns the smallest period at which the last {@code window} populations lie on polynomials of a degree, one for
     * each phase; or 0 if there is none. Degree 0 means a periodic population. The window must hold two more periods
     * than it takes to fix the polynomials.
     */
    public int period(long window, int degree) {
        int count = (int) Math.min(window, Math.min(size, WINDOW));
        for (int step = 1; step * (degree + 3) <= count; step++) {
            int back = 0;
            int end = count - (degree + 1) * step;
            while (back < end && difference(degree + 1, step, back) == 0) {
                back++;
            }
            if (back == end) {
                return step;
            }
        }
        return 0;
    }

    /**
     * The backward difference of an order, taken {@code back} values before the last. That of order 0 is the population
     * itself.
     */
    long difference(int order, int step, int back) {
        return order == 0
                ? values[size - 1 - back]
                : difference(order - 1, step, back) - difference(order - 1, step, back + step);
    }
}
