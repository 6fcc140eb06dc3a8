package dev.lockstep.viewer;

import dev.lockstep.life.UniverseOptions;
import dev.lockstep.particles.SimulationOptions;
import dev.lockstep.runtime.Device;

/** What a viewer may use, whatever it goes on to play. The caps on memory, in bytes, are those of Life's engines. */
public record ViewerResources(Device device, int threads, long memory, long gpuMemory) {
    /** {@link Device#AUTO} takes a GPU if a minute's play would repay starting it. */
    private static final long PLANNED_STEPS = 3600;

    /** With no caps on memory. */
    public static ViewerResources of(Device device, int threads) {
        return new ViewerResources(device, threads, Long.MAX_VALUE, Long.MAX_VALUE);
    }

    UniverseOptions forLife() {
        return UniverseOptions.DEFAULT
                .withDevice(device)
                .withThreads(threads)
                .withMemory(memory)
                .withGpuMemory(gpuMemory)
                .withPlannedGenerations(PLANNED_STEPS);
    }

    SimulationOptions forParticles(long seed) {
        return SimulationOptions.DEFAULT
                .withDevice(device)
                .withThreads(threads)
                .withSeed(seed)
                .withPlannedSteps(PLANNED_STEPS);
    }
}
