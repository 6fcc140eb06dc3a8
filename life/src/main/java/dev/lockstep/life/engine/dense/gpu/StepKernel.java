package dev.lockstep.life.engine.dense.gpu;

import dev.lockstep.runtime.cuda.DeviceBuffer;
import dev.lockstep.runtime.cuda.Stream;

/**
 * A compiled kernel that reads a whole board from one buffer and writes it, some generations later, to another. One
 * launch is a pass.
 */
sealed interface StepKernel permits PipelineKernel, GatherKernel, RangeBoardKernels.Pass, RegisterTileKernels.Pass {
    /** The generations in a pass. */
    int generations();

    /** How many cells of the margin a pass reads. It is at most {@link BoardLayout#margin}. */
    int reach();

    /**
     * Queues a pass. The margin of {@code from} must be filled, and {@code slabsInside} comes from {@link EdgeKernel}.
     */
    void launch(Stream stream, DeviceBuffer from, DeviceBuffer to, long slabsInside);
}
