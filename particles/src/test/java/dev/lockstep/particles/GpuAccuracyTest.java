package dev.lockstep.particles;

import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Needs;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;

/**
 * Runs the accuracy contracts on the GPU. They take too many launches for a sanitizer, but the random scenes of
 * {@link GpuSimulationTest} run the same kernels under it.
 */
@Tag("gpu")
class GpuAccuracyTest {
    @BeforeEach
    void needsAGpu() {
        Needs.gpu();
    }

    @Nested
    class Precision extends PrecisionContract {
        @Override
        Device device() {
            return Device.GPU;
        }
    }

    @Nested
    class Walls extends WallsContract {
        @Override
        Device device() {
            return Device.GPU;
        }
    }

    @Nested
    class Balls extends CollisionsContract {
        @Override
        Device device() {
            return Device.GPU;
        }
    }
}
