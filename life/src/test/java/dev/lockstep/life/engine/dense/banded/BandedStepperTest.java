package dev.lockstep.life.engine.dense.banded;

import dev.lockstep.life.engine.FastStepperContract;
import dev.lockstep.life.engine.GpuJobs;
import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.Stepper;
import dev.lockstep.runtime.Needs;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** The contract under caps that allow windows too short for the deep kernel, and just long enough. */
@Tag("gpu")
@ParameterizedClass(name = "windows of {0} rows")
@ValueSource(ints = {20, 40})
class BandedStepperTest extends FastStepperContract {
    private final int windowRows;

    BandedStepperTest(int windowRows) {
        this.windowRows = windowRows;
    }

    @Override
    protected Stepper open(Job job) {
        long cap = BandLayout.withWindow(job, windowRows).deviceBytes(windowRows);
        return new BandedStepper(Needs.gpu(), GpuJobs.capped(job, cap));
    }
}
