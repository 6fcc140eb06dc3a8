package dev.lockstep.life.analysis;

import java.util.Arrays;

/** The latest of a pattern's populations, taken at even steps, and the periods in them. */
final class PopulationHistory {
    /** The most that a search looks at. */
    static final int WINDOW = 1 << 16;

    private long[] values = new long[1024];
    private int size;

    void clear() {
        size = 0;
    }

    void add(long population) {
        if (size == 2 * WINDOW) {
            System.arraycopy(values, WINDOW, values, 0, WINDOW);
            size = WINDOW;
        } else if (size == values.length) {
            values = Arrays.copyOf(values, 2 * size);
        }
        values[size++] = population;
    }

    /**
     * The least step at which the last so many populations lie on polynomials of a degree, one for each phase; or 0. The
     * window must hold two more such steps than it takes to fix the polynomials.
     */
    int period(long window, int degree) {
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

    /** The backward difference of an order, so many values before the last. That of order 0 is the population. */
    long difference(int order, int step, int back) {
        return order == 0
                ? values[size - 1 - back]
                : difference(order - 1, step, back) - difference(order - 1, step, back + step);
    }
}
