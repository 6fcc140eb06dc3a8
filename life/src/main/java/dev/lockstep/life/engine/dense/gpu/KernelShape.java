package dev.lockstep.life.engine.dense.gpu;

/**
 * How {@code step.cu} is compiled. Every shape gives the same cells.
 *
 * @param words how many words of a row a lane holds: 2, 4 or 8
 * @param stages the generations in a pass: 1, or an even number up to {@link BoardLayout#MARGIN}
 * @param asyncCopy whether rows are fetched with {@code cp.async}, which needs sm_80
 */
public record KernelShape(int words, int stages, boolean asyncCopy) {
    /** A stage keeps two rows in registers. With more than this in all, the compiler spills. */
    private static final int MAX_STATE_WORDS = 128;

    /** Gates in one row's trip through the pipeline. It bounds the compile time; a long circuit needs few stages. */
    private static final int MAX_GATES = 640;

    /** Rows that each warp must have, with the widest lanes, for their narrower halo to repay fewer warps. */
    private static final int ROWS_FOR_WIDE_LANES = 128;

    /** The best shape, going by {@code lockstep bench life} on an H100 80GB HBM3. */
    static KernelShape choose(BoardLayout layout, int gates, int maxStages, int multiprocessors, int architecture) {
        long rowsForEachWarp =
                (long) layout.width() * layout.bandRows() / (8L * BoardLayout.LANES * 8 * multiprocessors);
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
        // Deeper planes also need more registers for the row in flight.
        return 2 * words * planes * stages + (planes > 2 ? 2 * words * planes : 0) <= MAX_STATE_WORDS
                && words * stages * gates <= MAX_GATES;
    }

    /** The shape for generations that do not fill a pass. Memory is its limit, so narrow lanes do. */
    KernelShape singleStep() {
        return new KernelShape(Math.min(words, 4), 1, asyncCopy);
    }

    /** The words of a row that one warp makes. */
    int stripWords() {
        return (BoardLayout.LANES - 2 * Math.ceilDiv(stages, words)) * words;
    }
}
