package dev.lockstep.particles.draw;

import dev.lockstep.particles.state.Placement;
import dev.lockstep.particles.state.Storage;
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
public final class Film implements AutoCloseable {
    private final HostFilm host;
    private @Nullable GpuFilm card;

    public Film(Workers workers) {
        host = new HostFilm(workers);
    }

    /** Draws the first {@code count} particles of a storage on the CPU. */
    public MemorySegment draw(Shot shot, Storage particles, int count) {
        return host.draw(shot, particles, count);
    }

    /** Draws the first {@code count} particles of a GPU buffer, after the work that is already queued on the stream. */
    public MemorySegment draw(
            Shot shot, Gpu gpu, Stream stream, DeviceBuffer particles, Placement placement, int count) {
        GpuFilm ready = card;
        if (ready == null || !ready.holds(gpu, shot.lens().pixels())) {
            close();
            ready = new GpuFilm(gpu, stream, shot.lens().pixels());
            card = ready;
        }
        return ready.draw(shot, stream, particles, placement, count);
    }

    /** Frees the canvas's GPU memory. */
    @Override
    public void close() {
        GpuFilm old = card;
        card = null;
        if (old != null) {
            old.close();
        }
    }
}
