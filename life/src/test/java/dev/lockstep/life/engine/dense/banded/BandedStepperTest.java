package dev.lockstep.life.engine.dense.banded;

import dev.lockstep.life.engine.FastStepperContract;
import dev.lockstep.life.engine.GpuJobs;
import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.Stepper;
import dev.lockstep.runtime.Needs;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs the contract under memory limits that allow windows too short for the deep kernel, and windows just long enough
 * for it.
 */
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
        int rows = Math.max(windowRows, BandLayout.minWindowRows(job));
        long cap = BandLayout.withWindow(job, rows).deviceBytes(rows);
        return new BandedStepper(Needs.gpu(), GpuJobs.capped(job, cap));
    }
}
