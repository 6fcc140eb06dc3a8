package dev.lockstep.runtime.cuda;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Host memory that a card copies to and from. If it is page-locked, the copies are truly asynchronous. */
public final class HostBuffer implements AutoCloseable {
    private static final int PAGE_BYTES = 4096;

    private final Arena lifetime = Arena.ofShared();
    private final @Nullable DriverHandle handle;
    private final MemorySegment segment;
    private final @Nullable HostPages pages;

    /** Pageable memory. */
    HostBuffer(long bytes) {
        this.handle = null;
        this.segment = lifetime.allocate(bytes, PAGE_BYTES);
        this.pages = null;
    }

    /** Memory that the driver allocated. */
    HostBuffer(Gpu gpu, long address, long bytes) {
        this.handle = new DriverHandle(gpu, address, "cuMemFreeHost");
        this.segment = NativeLibrary.memory(address, bytes, lifetime);
        this.pages = null;
    }

    /** Pages that are registered with the driver. It takes them over. */
    HostBuffer(Gpu gpu, HostPages pages, long bytes) {
        this.handle = new DriverHandle(gpu, pages.address(), "cuMemHostUnregister");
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
                if (handle != null) {
                    handle.release();
                }
            }
        }
    }
}
