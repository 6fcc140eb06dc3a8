package dev.lockstep.life.engine.dense.gpu;

/**
 * The parameters with which {@code step.cu} is compiled. Every shape gives the same cells.
 *
 * @param words how many words of a row a lane holds: 2, 4 or 8
 * @param stages the generations in a pass: 1, or an even number up to {@link BoardLayout#MARGIN}
 * @param asyncCopy whether rows are fetched with {@code cp.async}, which needs sm_80
 */
public record KernelShape(int words, int stages, boolean asyncCopy) {
    /**
     * Each stage keeps two rows in registers. With more words than this in all, the compiler spills registers to
     * memory.
     */
    private static final int MAX_STATE_WORDS = 128;

    /**
     * The maximum number of gates that a row passes through in the pipeline. It bounds the compile time, and a long
     * circuit needs few stages anyway.
     */
    private static final int MAX_GATES = 640;

    /**
     * Wide lanes lose less work to the halo, but make fewer warps. That pays only if each warp still gets this many
     * rows.
     */
    private static final int ROWS_FOR_WIDE_LANES = 128;

    /** Chooses the fastest shape, according to the Life benchmark on an H100 80GB HBM3. */
    static KernelShape choose(BoardLayout layout, int gates, int maxStages, int multiprocessors, int architecture) {
        long rowsForEachWarp =
                (long) layout.width() * layout.slabRows() / (8L * BoardLayout.LANES * 8 * multiprocessors);
        int words = layout.planes() > 4 ? 2 : 4;
        int stages = maxStages;
        if (stages > 1 && rowsForEachWarp >= ROWS_FOR_WIDE_LANES && fits(8, stages, layout.planes(), gates)) {
            words = 8;
        }
        while (stages > 1 && !fits(words, stages, layout.planes(), gates)) {
            stages = stages == 2 ? 1 : stages - 2;
        }
        return new KernelShape(words, stages, architecture >= 80);
    }

    private static boolean fits(int words, int stages, int planes, int gates) {
        // With more than two planes, the row that is passing through also takes a noticeable number of registers.
        return 2 * words * planes * stages + (planes > 2 ? 2 * words * planes : 0) <= MAX_STATE_WORDS
                && words * stages * gates <= MAX_GATES;
    }

    /**
     * The shape for the generations that are left over after whole passes. It is limited by memory, so narrow lanes are
     * enough.
     */
    KernelShape singleStep() {
        return new KernelShape(Math.min(words, 4), 1, asyncCopy);
    }

    /** The width of a strip: the number of words of each row that one warp computes. */
    int stripWords() {
        return (BoardLayout.LANES - 2 * Math.ceilDiv(stages, words)) * words;
    }
}
