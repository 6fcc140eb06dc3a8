package dev.lockstep.life.engine.dense.banded;

import dev.lockstep.life.engine.GpuJobs;
import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.RangeCountContract;
import dev.lockstep.life.engine.Stepper;
import dev.lockstep.runtime.Needs;
import org.junit.jupiter.api.Tag;

/** Runs the contract with thin bands, and with the least scratch memory, so that a wide band is stepped in strips. */
@Tag("gpu")
class BandedRangeTest extends RangeCountContract {
    @Override
    protected Stepper open(Job job) {
        int rows = Math.max(21, BandLayout.minWindowRows(job));
        long cap = BandLayout.withWindow(job, rows).deviceBytes(rows);
        return new BandedStepper(Needs.gpu(), GpuJobs.capped(job, cap));
    }
}
