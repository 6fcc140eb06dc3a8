package dev.lockstep.life.engine.gpu;

import dev.lockstep.life.engine.FastStepperContract;
import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.Stepper;
import dev.lockstep.runtime.Needs;
import dev.lockstep.runtime.cuda.Gpu;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.FieldSource;

/** The contract in each shape of the step kernel, including the one for cards without asynchronous copies. */
@Tag("gpu")
@ParameterizedClass(name = "{0}")
@FieldSource("SHAPES")
class GpuStepperTest extends FastStepperContract {
    static final List<Shape> SHAPES =
            List.of(new Shape(8, 8, true), new Shape(4, 8, true), new Shape(2, 6, true), new Shape(4, 4, false));

    private final Shape shape;

    GpuStepperTest(Shape shape) {
        this.shape = shape;
    }

    @Override
    protected Stepper open(Job job) {
        Gpu gpu = Needs.gpu();
        var runnable = new Shape(shape.words(), shape.stages(), shape.asyncCopy() && gpu.architecture() >= 80);
        return new GpuStepper(gpu, job, Optional.of(runnable));
    }
}
