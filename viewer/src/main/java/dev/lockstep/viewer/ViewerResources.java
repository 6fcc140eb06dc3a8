package dev.lockstep.viewer;

import dev.lockstep.life.ReadOptions;
import dev.lockstep.life.UniverseOptions;
import dev.lockstep.particles.SimulationOptions;
import dev.lockstep.runtime.Device;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The device, threads and memory that a viewer may use for everything it plays. The memory limits are in bytes, and
 * apply only to Life.
 *
 * @param reading says where rule files are looked for
 * @param library the folder of patterns that the page may open, if any
 */
public record ViewerResources(
        Device device,
        int threads,
        long memory,
        long gpuMemory,
        ReadOptions reading,
        @Nullable Path library) {
    /**
     * About a minute of play. {@link Device#AUTO} chooses a GPU if this many steps would repay the time to start it.
     */
    private static final long PLANNED_STEPS = 3600;

    /** Returns resources with no limits on memory. */
    public static ViewerResources of(Device device, int threads) {
        return new ViewerResources(device, threads, Long.MAX_VALUE, Long.MAX_VALUE, ReadOptions.DEFAULT, null);
    }

    public ViewerResources withLibrary(@Nullable Path folder) {
        return new ViewerResources(device, threads, memory, gpuMemory, reading, folder);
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
