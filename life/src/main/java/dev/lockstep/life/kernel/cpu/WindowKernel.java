package dev.lockstep.life.kernel.cpu;

/** Steps the words of {@link Windows}, as {@link Windows#step} describes. */
interface WindowKernel {
    void step(long[] words, int count, int[] heights, int from, int to, int phase);

    /** The greatest height of the windows that share a vector with the window {@code first}. */
    static int tallest(int[] heights, int first, int lanes, int count) {
        int height = 0;
        for (int window = first; window < Math.min(count, first + lanes); window++) {
            height = Math.max(height, heights[window]);
        }
        return height;
    }
}
