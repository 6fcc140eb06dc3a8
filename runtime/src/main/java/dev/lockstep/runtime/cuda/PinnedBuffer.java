package dev.lockstep.runtime.cuda;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Page-locked host memory. Copies between it and a card are truly asynchronous. */
public final class PinnedBuffer implements AutoCloseable {
    private final Arena lifetime = Arena.ofShared();
    private final Handle handle;
    private final MemorySegment segment;
    private final @Nullable HostPages pages;

    /** Memory that the driver allocated. */
    PinnedBuffer(Gpu gpu, long address, long bytes) {
        this.handle = new Handle(gpu, address, "cuMemFreeHost");
        this.segment = NativeLibrary.memory(address, bytes, lifetime);
        this.pages = null;
    }

    /** Pages that are registered with the driver. It takes them over. */
    PinnedBuffer(Gpu gpu, HostPages pages, long bytes) {
        this.handle = new Handle(gpu, pages.address(), "cuMemHostUnregister");
        this.segment = NativeLibrary.memory(pages.address(), bytes, lifetime);
        this.pages = pages;
    }

    public MemorySegment segment() {
        return segment;
    }

    @Override
    public void close() {
        if (lifetime.scope().isAlive()) {
            lifetime.close();
            try (pages) {
                handle.release();
            }
        }
    }
}
