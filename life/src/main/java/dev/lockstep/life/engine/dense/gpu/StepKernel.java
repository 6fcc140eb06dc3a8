package dev.lockstep.life.engine.dense.gpu;

import dev.lockstep.runtime.cuda.DeviceBuffer;
import dev.lockstep.runtime.cuda.Stream;

/** A compiled kernel that takes a whole board from one buffer to the other, some generations on. One launch is a pass. */
sealed interface StepKernel permits PipelineKernel, GatherKernel {
    /** The generations in a pass. */
    int generations();

    /** How many cells of the margin a pass reads. It is at most {@link BoardLayout#MARGIN}. */
    int reach();

    /** Queues a pass. The margin of {@code from} must be filled, and {@code bandsInside} is as {@link EdgeKernel} gives it. */
    void launch(Stream stream, DeviceBuffer from, DeviceBuffer to, long bandsInside);
}
