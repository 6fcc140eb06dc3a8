package dev.lockstep.life.kernel.cpu;

/**
 * A batch of windows, which are rectangles of cells one word wide. One thread steps them side by side, each in a lane
 * of a vector.
 *
 * <p>A window knows nothing of what lies around it, so each generation invalidates as many more cells on each of its
 * sides as the rule's range.
 */
public final class Windows {
    /** The number of windows, which is the number of lanes in the widest vector. */
    public static final int COUNT = 8;

    /** The width of a window, and its maximum height. */
    public static final int SIDE = Long.SIZE;

    /** The distance in words from one row of a plane to the next. */
    public static final int PITCH = COUNT;

    private final WindowKernels kernels;
    private final long[] words;

    public Windows(WindowKernels kernels) {
        this.kernels = kernels;
        words = new long[kernels.planes() * SIDE * PITCH];
    }

    /** The cells. A row of a window's plane is at {@link #index}, with column x in bit x. */
    public long[] words() {
        return words;
    }

    public static int index(int window, int row, int plane) {
        return (plane * SIDE + row) * PITCH + window;
    }

    /**
     * Steps the first {@code count} windows from one generation to a later one.
     *
     * @param heights how many rows of each window are filled, which must be more than twice {@code to} times the rule's
     *     range
     * @param from how many generations the windows have had since they were filled
     * @param to how many they will have had afterwards
     * @param phase the phase of their first generation
     */
    public void step(int count, int[] heights, int from, int to, int phase) {
        kernels.best((long) count * (to - from)).step(words, count, heights, from, to, phase);
    }
}
