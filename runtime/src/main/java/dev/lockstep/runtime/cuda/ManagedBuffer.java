package dev.lockstep.runtime.cuda;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/**
 * CUDA managed memory. It has the same address on the host and the GPU, and the driver moves its pages to whichever
 * touches them.
 */
public final class ManagedBuffer implements AutoCloseable {
    private static final int HOST = -1;

    private final Arena lifetime = Arena.ofShared();
    private final Gpu gpu;
    private final DriverHandle handle;
    private final MemorySegment segment;

    ManagedBuffer(Gpu gpu, long address, long bytes) {
        this.gpu = gpu;
        this.handle = new DriverHandle(gpu, address, "cuMemFree_v2");
        this.segment = NativeLibrary.memory(address, bytes, lifetime);
    }

    /** The pointer that a kernel takes. */
    public long address() {
        return handle.value();
    }

    /** The memory as the host sees it. Wait for the kernels that use the buffer before touching it. */
    public MemorySegment segment() {
        return segment;
    }

    /** Queues a move of all pages to the GPU. It needs {@link Gpu#pagesOnDemand}. */
    public void prefetchToGpu(Stream stream) {
        gpu.call("cuMemPrefetchAsync", address(), segment.byteSize(), gpu.device(), stream.handle());
    }

    /** Queues a move of all pages to the host. It needs {@link Gpu#pagesOnDemand}. */
    public void prefetchToHost(Stream stream) {
        gpu.call("cuMemPrefetchAsync", address(), segment.byteSize(), HOST, stream.handle());
    }

    @Override
    public void close() {
        if (lifetime.scope().isAlive()) {
            lifetime.close();
        }
        handle.release();
    }
}
