package dev.lockstep.life.engine.dense.gpu;

import dev.lockstep.life.engine.dense.BitRows;
import dev.lockstep.life.kernel.gpu.KernelSources;
import dev.lockstep.runtime.cuda.KernelSource;

/** The host's side of {@code layout.cuh}: sizes, and the tables that kernels look rows up in. */
public record BoardLayout(int width, int height, int planes) {
    static final int BANDS = 32;
    public static final int LANES = 32;
    public static final int MARGIN = 8;

    /** Rows below the margin that a pass may read, and throws away. */
    static final int SLACK_ROWS = PipelineKernel.UNROLL + PipelineKernel.PREFETCH_ROWS;

    /** A source file of this package, with the layout's header. */
    static KernelSource source(String file) {
        return KernelSources.of(BoardLayout.class, file, "layout.cuh").with("MARGIN", MARGIN);
    }

    int bandRows() {
        return Math.ceilDiv(height, BANDS);
    }

    int storedRows() {
        return bandRows() + 2 * MARGIN + SLACK_ROWS;
    }

    /** The size of the board as {@link BitRows}. */
    public long rowsBytes() {
        return BitRows.bytes(width, height, planes);
    }

    /** The size of a buffer that can hold the board either in this layout or as {@link BitRows}. */
    long bufferBytes() {
        long pitch = Math.ceilDiv((long) width, MARGIN) * MARGIN + 2 * MARGIN;
        return Math.max(rowsBytes(), pitch * planes * storedRows() * Integer.BYTES);
    }

    /** For each stored row, from the top margin on, a bit for each band in which that row is on the board. */
    int[] bandsInside() {
        int[] masks = new int[storedRows()];
        for (int row = 0; row < masks.length; row++) {
            for (int band = 0; band < BANDS; band++) {
                long y = (long) band * bandRows() + row - MARGIN;
                masks[row] |= y >= 0 && y < height ? 1 << band : 0;
            }
        }
        return masks;
    }
}
