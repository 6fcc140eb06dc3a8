package dev.lockstep.life.engine.sparse.large;

import dev.lockstep.life.engine.Job;
import dev.lockstep.runtime.Needs;
import java.util.Optional;
import org.junit.jupiter.api.Tag;

/** Runs the contract on a GPU. */
@Tag("gpu")
class GpuTileStoreTest extends LargeTileContract {
    @Override
    protected LargeTileStepper open(Job job) {
        return LargeTileStepper.onGpu(Needs.gpu(), job, Optional.empty());
    }
}
