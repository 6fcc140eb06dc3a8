package dev.lockstep.particles;

import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Needs;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;

/** Runs the simulation contract on the GPU engine. */
@Tag("gpu")
@Tag("sanitizer")
class GpuSimulationTest extends SimulationContract {
    @BeforeEach
    void needsAGpu() {
        Needs.gpu();
    }

    @Override
    Device device() {
        return Device.GPU;
    }
}
