package dev.lockstep.runtime.cuda;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Host memory that a GPU copies to and from. If it is pinned, the copies run while the host does other work. */
public final class HostBuffer implements AutoCloseable {
    private static final int PAGE_BYTES = 4096;

    private final Arena lifetime = Arena.ofShared();
    private final @Nullable DriverHandle handle;
    private final MemorySegment segment;
    private final @Nullable HostPages pages;

    /** Allocates pageable memory. */
    HostBuffer(long bytes) {
        this.handle = null;
        this.segment = lifetime.allocate(bytes, PAGE_BYTES);
        this.pages = null;
    }

    /** Takes ownership of pinned memory that the driver allocated. */
    HostBuffer(Gpu gpu, long address, long bytes) {
        this.handle = new DriverHandle(gpu, address, "cuMemFreeHost");
        this.segment = NativeLibrary.memory(address, bytes, lifetime);
        this.pages = null;
    }

    /** Takes ownership of pages that have been registered with the driver. */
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
