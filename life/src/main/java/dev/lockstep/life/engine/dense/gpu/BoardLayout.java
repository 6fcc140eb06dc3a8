package dev.lockstep.life.engine.dense.gpu;

import dev.lockstep.life.engine.dense.BitRows;
import dev.lockstep.life.kernel.gpu.KernelSources;
import dev.lockstep.runtime.cuda.KernelSource;

/** The sizes and lookup tables of a board in GPU memory. {@code layout.cuh} describes the layout. */
public record BoardLayout(int width, int height, int planes) {
    static final int SLABS = 32;
    public static final int LANES = 32;
    public static final int MARGIN = 8;

    /** Extra rows below the margin. The step kernel may read them ahead, and does not use what it reads. */
    static final int SLACK_ROWS = PipelineKernel.UNROLL + PipelineKernel.PREFETCH_ROWS;

    /** Loads a CUDA source file of this package, together with {@code layout.cuh}. */
    static KernelSource source(String file) {
        return KernelSources.of(BoardLayout.class, file, "layout.cuh").with("MARGIN", MARGIN);
    }

    int slabRows() {
        return Math.ceilDiv(height, SLABS);
    }

    int storedRows() {
        return slabRows() + 2 * MARGIN + SLACK_ROWS;
    }

    /** The size in bytes of the board as {@link BitRows}. */
    public long rowsBytes() {
        return BitRows.bytes(width, height, planes);
    }

    /** The size of a buffer that can hold the board either in this layout or as {@link BitRows}. */
    long bufferBytes() {
        long pitch = Math.ceilDiv((long) width, MARGIN) * MARGIN + 2 * MARGIN;
        return Math.max(rowsBytes(), pitch * planes * storedRows() * Integer.BYTES);
    }

    /**
     * Returns a mask for each stored row, from the top margin on. Bit b is set if that row of slab b is on the board.
     */
    int[] slabsInside() {
        int[] masks = new int[storedRows()];
        for (int row = 0; row < masks.length; row++) {
            for (int slab = 0; slab < SLABS; slab++) {
                long y = (long) slab * slabRows() + row - MARGIN;
                masks[row] |= y >= 0 && y < height ? 1 << slab : 0;
            }
        }
        return masks;
    }
}
