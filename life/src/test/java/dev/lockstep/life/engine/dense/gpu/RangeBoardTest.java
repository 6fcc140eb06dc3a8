package dev.lockstep.life.engine.dense.gpu;

import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.RangeCountContract;
import dev.lockstep.life.engine.Stepper;
import dev.lockstep.life.kernel.gpu.RangeShape;
import dev.lockstep.runtime.Needs;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.FieldSource;

/** Runs the contract in each shape of the kernels. A rule that a shape cannot take gets one word to a thread. */
@Tag("gpu")
@ParameterizedClass(name = "{0}")
@FieldSource("SHAPES")
class RangeBoardTest extends RangeCountContract {
    static final List<RangeShape> SHAPES = List.of(
            new RangeShape(false, 1), new RangeShape(false, 4), new RangeShape(false, 8), new RangeShape(true, 1));

    private final RangeShape shape;

    RangeBoardTest(RangeShape shape) {
        this.shape = shape;
    }

    @Override
    protected Stepper open(Job job) {
        var forced = new ForcedShapes(Optional.empty(), Optional.of(shape), Optional.empty());
        return new DenseGpuStepper(Needs.gpu(), job, forced);
    }
}
