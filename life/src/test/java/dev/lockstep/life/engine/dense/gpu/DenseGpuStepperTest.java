package dev.lockstep.life.engine.dense.gpu;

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

/** Runs the contract in each shape of the step kernel, including the one for GPUs without asynchronous copies. */
@Tag("gpu")
@ParameterizedClass(name = "{0}")
@FieldSource("SHAPES")
class DenseGpuStepperTest extends FastStepperContract {
    static final List<KernelShape> SHAPES = List.of(
            new KernelShape(8, 8, true),
            new KernelShape(4, 8, true),
            new KernelShape(2, 6, true),
            new KernelShape(4, 4, false));

    private final KernelShape shape;

    DenseGpuStepperTest(KernelShape shape) {
        this.shape = shape;
    }

    @Override
    protected Stepper open(Job job) {
        Gpu gpu = Needs.gpu();
        var runnable = new KernelShape(shape.words(), shape.stages(), shape.asyncCopy() && gpu.architecture() >= 80);
        return new DenseGpuStepper(gpu, job, Optional.of(runnable));
    }
}
