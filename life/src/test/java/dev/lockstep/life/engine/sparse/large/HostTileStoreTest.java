package dev.lockstep.life.engine.sparse.large;

import dev.lockstep.life.engine.Job;
import java.util.OptionalInt;

/** Runs the contract on the CPU. */
class HostTileStoreTest extends LargeTileContract {
    @Override
    protected LargeTileStepper open(Job job) {
        return LargeTileStepper.onCpu(job, OptionalInt.empty());
    }
}
