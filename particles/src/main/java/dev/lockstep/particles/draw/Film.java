package dev.lockstep.particles.draw;

import dev.lockstep.particles.state.Placement;
import dev.lockstep.particles.state.Storage;
import dev.lockstep.runtime.cuda.DeviceBuffer;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.Stream;
import dev.lockstep.runtime.host.Workers;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** What an engine draws on, wherever it is. A frame is good until the next is drawn, or the film is closed. */
public final class Film implements AutoCloseable {
    private final HostFilm host;
    private @Nullable GpuFilm card;

    public Film(Workers workers) {
        host = new HostFilm(workers);
    }

    /** Draws the first particles of a storage. */
    public MemorySegment draw(Shot shot, Storage particles, int count) {
        return host.draw(shot, particles, count);
    }

    /** Draws the first particles of a buffer, after all that is queued on a stream. */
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

    /** Frees what it holds on a GPU. */
    @Override
    public void close() {
        GpuFilm old = card;
        card = null;
        if (old != null) {
            old.close();
        }
    }
}
