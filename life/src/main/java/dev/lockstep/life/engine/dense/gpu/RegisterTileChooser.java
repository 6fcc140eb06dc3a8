package dev.lockstep.life.engine.dense.gpu;

import java.util.Optional;

/**
 * Chooses the {@link RegisterTiling} for a board, if one is faster than the pipeline of {@code step.cu}. Times are in
 * cycles of a multiprocessor. They are fitted to a sweep over tilings and board sizes on an H100.
 *
 * @param gates the gates of the rule's circuit, with one more for each plane if the edges are dead
 * @param pipelineStages the generations in a pass of the pipeline
 */
record RegisterTileChooser(BoardLayout layout, double gates, int multiprocessors, int pipelineStages) {
    /** On a larger board the pipeline is faster, and on a lower or narrower one a halo would repeat the board many times. */
    private static final long MAX_WORDS = 1 << 25;

    private static final int MIN_SIDE = 32;

    /** The kernels that copy the board take a row's number from {@code blockIdx.y}, which CUDA limits to this. */
    private static final int MAX_STORED_ROWS = 65_535;

    private static final int[] WORDS = {2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24};
    private static final int[] WARPS = {4, 8, 12, 16};
    private static final int MAX_ROWS = 8;
    private static final int MAX_HALO = 96;
    private static final int MAX_SHARED_BYTES = 48 << 10;
    private static final int REGISTERS_PER_BLOCK = 1 << 16;
    private static final int MAX_REGISTERS = 248;
    private static final int SCHEDULERS = 4;

    /** A loop of more gates than this no longer fits the instruction cache, and takes long to compile. */
    private static final int MAX_LOOP_GATES = 1250;

    private static final double CYCLES_PER_GATE = 2;
    private static final double CYCLES_PER_BARRIER = 147;
    private static final double CYCLES_PER_EXCHANGED_WORD = 9;
    private static final double CYCLES_PER_LOADED_WORD = 78;
    private static final double CYCLES_PER_LAUNCH = 3300;

    private static final double PIPELINE_CYCLES_PER_GATE = 2.7;
    private static final double PIPELINE_CYCLES_PER_PASS = 22_000;

    /** Whether tiles can be of use for a board. */
    static boolean suits(BoardLayout layout) {
        return (long) layout.width() * layout.slabRows() * layout.planes() <= MAX_WORDS
                && Math.min(layout.width(), layout.height()) >= MIN_SIDE
                && layout.slabRows() <= MAX_STORED_ROWS;
    }

    /** Returns the fastest tiling whose layout fits a buffer, unless the pipeline is faster still. */
    Optional<RegisterTiling> choose(long bufferBytes) {
        if (!suits(layout)) {
            return Optional.empty();
        }
        RegisterTiling best = null;
        double fewest = pipelineCycles();
        for (int warps : WARPS) {
            for (int words : WORDS) {
                for (int rows = 1; rows <= MAX_ROWS && fits(new RegisterTiling(words, rows, warps, 0)); rows++) {
                    for (int halo = 8;
                            halo <= Math.min(MAX_HALO, Math.min(layout.width(), layout.height()));
                            halo += 4) {
                        var tiling = new RegisterTiling(words, rows, warps, halo);
                        if (covers(tiling, bufferBytes) && cycles(tiling) < fewest) {
                            fewest = cycles(tiling);
                            best = tiling;
                        }
                    }
                }
            }
        }
        return Optional.ofNullable(best);
    }

    /** Whether a tile fits the registers and the shared memory of a block. */
    boolean fits(RegisterTiling tiling) {
        // A lane holds its rows and three more, the signals of one row, and some addresses.
        int registers = tiling.words() * ((tiling.rows() + 3) * layout.planes() + 1) + 24;
        return registers <= Math.min(MAX_REGISTERS, REGISTERS_PER_BLOCK / (tiling.warps() * BoardLayout.LANES))
                && tiling.sharedBytes(layout.planes()) <= MAX_SHARED_BYTES
                && tiling.words() * tiling.rows() * gates <= MAX_LOOP_GATES;
    }

    boolean covers(RegisterTiling tiling, long bufferBytes) {
        return tiling.ownRows() > 0
                && tiling.ownColumns() > 0
                && tiling.bytes(layout) <= bufferBytes
                && tiling.storedRows(layout) <= MAX_STORED_ROWS;
    }

    /** The time of one generation. */
    double cycles(RegisterTiling tiling) {
        long waves = Math.ceilDiv((long) tiling.tilesAcross(layout) * tiling.tilesDown(layout), multiprocessors);
        double rowWords = (double) tiling.words() * tiling.warps() / SCHEDULERS;
        double words = rowWords * tiling.rows();
        // Two blocks of four warps fit a multiprocessor, and one of them computes while the other waits.
        boolean overlapping = waves > 1 && tiling.warps() == SCHEDULERS;
        double generation = words * gates * CYCLES_PER_GATE
                + rowWords * layout.planes() * CYCLES_PER_EXCHANGED_WORD
                + (overlapping ? 0 : CYCLES_PER_BARRIER);
        double loading = words * layout.planes() * CYCLES_PER_LOADED_WORD;
        return (double) waves * (generation + loading / tiling.halo()) + CYCLES_PER_LAUNCH / tiling.halo();
    }

    private double pipelineCycles() {
        double words = (double) layout.width() * layout.slabRows() / (BoardLayout.LANES * SCHEDULERS * multiprocessors);
        return words * gates * PIPELINE_CYCLES_PER_GATE + PIPELINE_CYCLES_PER_PASS / pipelineStages;
    }
}
