package dev.lockstep.life.engine.dense.gpu;

import dev.lockstep.life.engine.dense.BitRows;
import dev.lockstep.life.kernel.gpu.KernelSources;
import dev.lockstep.life.kernel.gpu.RangePlan;
import dev.lockstep.runtime.cuda.KernelSource;

/** The sizes and lookup tables of a board in GPU memory. {@code layout.cuh} describes the layout. */
public record BoardLayout(int width, int height, int planes, int range) {
    static final int SLABS = 32;
    public static final int LANES = 32;

    /** The margin under a rule of short range, and the most generations in a pass. */
    public static final int MARGIN = RangePlan.ALIGNMENT;

    /** Extra rows below the margin. The step kernel may read them ahead, and does not use what it reads. */
    static final int SLACK_ROWS = PipelineKernel.UNROLL + PipelineKernel.PREFETCH_ROWS;

    /** A board under a rule of range 1. */
    public BoardLayout(int width, int height, int planes) {
        this(width, height, planes, 1);
    }

    /** Loads a CUDA source file of this package, together with its headers, for a rule of short range. */
    static KernelSource source(String file) {
        return source(file, MARGIN);
    }

    static KernelSource source(String file, int margin) {
        return KernelSources.of(BoardLayout.class, file, "layout.cuh", "warp-row.cuh")
                .with("MARGIN", margin)
                .with("ALIGNMENT", RangePlan.ALIGNMENT);
    }

    /** The words of margin on each side. */
    int margin() {
        return RangePlan.margin(range);
    }

    /** The distance in words from one plane of a row to the next. */
    long pitch() {
        return Math.ceilDiv((long) width, RangePlan.ALIGNMENT) * RangePlan.ALIGNMENT + 2L * margin();
    }

    int slabRows() {
        return Math.ceilDiv(height, SLABS);
    }

    int storedRows() {
        return slabRows() + 2 * margin() + SLACK_ROWS;
    }

    /** The size in bytes of the board as {@link BitRows}. */
    public long rowsBytes() {
        return BitRows.bytes(width, height, planes);
    }

    /** The size of a buffer that can hold the board either in this layout or as {@link BitRows}. */
    long bufferBytes() {
        return Math.max(rowsBytes(), pitch() * planes * storedRows() * Integer.BYTES);
    }

    /**
     * Returns a mask for each stored row, from the top margin on. Bit b is set if that row of slab b is on the board.
     */
    int[] slabsInside() {
        int[] masks = new int[storedRows()];
        for (int row = 0; row < masks.length; row++) {
            for (int slab = 0; slab < SLABS; slab++) {
                long y = (long) slab * slabRows() + row - margin();
                masks[row] |= y >= 0 && y < height ? 1 << slab : 0;
            }
        }
        return masks;
    }
}
