package dev.lockstep.life.engine.dense.gpu;

import dev.lockstep.life.kernel.gpu.RangeShape;
import java.util.Optional;

/** The kernel shapes that a test or a benchmark asks for, in place of those that suit the board and the GPU. */
public record ForcedShapes(Optional<KernelShape> circuit, Optional<RangeShape> range, Optional<RegisterTiling> tiling) {
    public static final ForcedShapes NONE = new ForcedShapes(Optional.empty(), Optional.empty(), Optional.empty());
}
