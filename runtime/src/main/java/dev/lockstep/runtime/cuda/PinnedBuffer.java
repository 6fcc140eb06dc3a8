package dev.lockstep.runtime.cuda;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** Page-locked host memory. Copies between it and a card are truly asynchronous. */
public final class PinnedBuffer implements AutoCloseable {
    private final Arena lifetime = Arena.ofShared();
    private final Handle handle;
    private final MemorySegment segment;

    PinnedBuffer(Gpu gpu, long address, long bytes) {
        this.handle = new Handle(gpu, address, "cuMemFreeHost");
        this.segment = NativeLibrary.memory(address, bytes, lifetime);
    }

    public MemorySegment segment() {
        return segment;
    }

    @Override
    public void close() {
        if (lifetime.scope().isAlive()) {
            lifetime.close();
        }
        handle.release();
    }
}
