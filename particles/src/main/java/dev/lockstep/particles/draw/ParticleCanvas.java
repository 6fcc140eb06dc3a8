package dev.lockstep.particles.draw;

import dev.lockstep.particles.state.ParticleStorage;
import dev.lockstep.particles.state.StorageMap;
import dev.lockstep.runtime.cuda.DeviceBuffer;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.Stream;
import dev.lockstep.runtime.host.Workers;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * The surface on which an engine draws its particles, on the CPU or on a GPU. A returned frame is valid until the next
 * one is drawn or the canvas is closed.
 */
public final class ParticleCanvas implements AutoCloseable {
    private final CpuParticleCanvas cpuCanvas;
    private @Nullable GpuParticleCanvas gpuCanvas;

    public ParticleCanvas(Workers workers) {
        cpuCanvas = new CpuParticleCanvas(workers);
    }

    /** Draws the first {@code count} particles of a storage on the CPU. */
    public MemorySegment draw(DrawSettings settings, ParticleStorage particles, int count) {
        return cpuCanvas.draw(settings, particles, count);
    }

    /** Draws the first {@code count} particles of a GPU buffer, after the work that is already queued on the stream. */
    public MemorySegment draw(
            DrawSettings settings, Gpu gpu, Stream stream, DeviceBuffer particles, StorageMap storageMap, int count) {
        GpuParticleCanvas ready = gpuCanvas;
        if (ready == null || !ready.holds(gpu, settings.projection().pixels())) {
            close();
            ready = new GpuParticleCanvas(gpu, stream, settings.projection().pixels());
            gpuCanvas = ready;
        }
        return ready.draw(settings, stream, particles, storageMap, count);
    }

    /** Frees the canvas's GPU memory. */
    @Override
    public void close() {
        GpuParticleCanvas old = gpuCanvas;
        gpuCanvas = null;
        if (old != null) {
            old.close();
        }
    }
}
