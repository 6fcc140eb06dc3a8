package dev.lockstep.life.kernel.cpu;

import java.util.List;

/**
 * A few rectangles of cells, each one word wide, that one thread steps side by side in the lanes of a vector.
 *
 * <p>A window knows nothing of what lies around it, so each generation spoils as many more cells on each of its sides as the rule's range.
 */
public final class Windows {
    /** How many there are: the lanes of the widest vector. */
    public static final int COUNT = 8;

    /** The width of a window, and its greatest height. */
    public static final int SIDE = Long.SIZE;

    /** How far apart the rows of a plane are. */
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
     * Steps the first windows.
     *
     * @param heights how many rows of each are filled, which is more than twice the generations times the range
     * @param from how many generations they have had already
     * @param phase the phase of their first generation
     */
    public void step(int count, int[] heights, int from, int to, int phase) {
        ColumnKernels best = kernels.best((long) count * (to - from));
        List<ColumnKernel> byPhase = best.byPhase();
        ColumnKernel even = byPhase.get(phase);
        ColumnKernel odd = byPhase.get((phase + 1) % byPhase.size());
        int range = kernels.range();
        for (int first = 0; first < count; first += best.lanes()) {
            int height = 0;
            for (int window = first; window < Math.min(count, first + best.lanes()); window++) {
                height = Math.max(height, heights[window]);
            }
            for (int done = from; done < to; done++) {
                (done % 2 == 0 ? even : odd).step(words, first + done * range * PITCH, height - 2 * range * (done + 1));
            }
        }
    }
}
