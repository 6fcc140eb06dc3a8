package dev.lockstep.runtime.cuda;

import java.lang.foreign.MemorySegment;

/**
 * A CUDA stream: a queue of work for a GPU. Calls return before the work is done. Host memory that is given to a copy
 * must therefore stay alive until {@link #synchronize}, or a wait for an event after the copy, has returned.
 */
public final class Stream implements AutoCloseable {
    private static final int NON_BLOCKING = 1;
    private static final int CAPTURE_RELAXED = 2;

    private final Gpu gpu;
    private final DriverHandle handle;
    private boolean capturing;

    Stream(Gpu gpu) {
        this.gpu = gpu;
        long stream = CudaDriver.result(slot -> gpu.call("cuStreamCreate", slot, NON_BLOCKING));
        this.handle = new DriverHandle(gpu, stream, "cuStreamDestroy_v2");
    }

    long handle() {
        return handle.value();
    }

    /** Copies all of a native segment to the GPU. */
    public void upload(MemorySegment from, DeviceBuffer to, long offset) {
        gpu.call("cuMemcpyHtoDAsync_v2", to.address(offset, from.byteSize()), address(from), from.byteSize(), handle());
    }

    /** Fills all of a native segment from the GPU. */
    public void download(DeviceBuffer from, long offset, MemorySegment to) {
        gpu.call("cuMemcpyDtoHAsync_v2", address(to), from.address(offset, to.byteSize()), to.byteSize(), handle());
    }

    /** Sets all of a {@code __constant__} variable, which every user of the source on this GPU shares. */
    public void setConstant(KernelSource source, String variable, MemorySegment from) {
        long to = gpu.constant(source, variable, from.byteSize());
        gpu.call("cuMemcpyHtoDAsync_v2", to, address(from), from.byteSize(), handle());
    }

    /** Copies all of one buffer to the start of another. */
    public void copy(DeviceBuffer from, DeviceBuffer to) {
        gpu.call("cuMemcpyDtoDAsync_v2", to.address(0, from.bytes()), from.address(), from.bytes(), handle());
    }

    public void clear(DeviceBuffer buffer) {
        gpu.call("cuMemsetD8Async", buffer.address(), 0, buffer.bytes(), handle());
    }

    /** Records an event, which happens when the work queued so far is done. */
    public void record(Event event) {
        gpu.call("cuEventRecord", event.handle(), handle());
    }

    /** Makes the work that is queued after this call wait for the event's latest recording. */
    public void await(Event event) {
        gpu.call("cuStreamWaitEvent", handle(), event.handle(), 0);
    }

    /** Captures what {@code work} queues on this stream as a graph, without running it. */
    public Graph capture(Runnable work) {
        gpu.call("cuStreamBeginCapture_v2", handle(), CAPTURE_RELAXED);
        capturing = true;
        try {
            work.run();
        } catch (RuntimeException | Error e) {
            try {
                gpu.call("cuGraphDestroy", endCapture());
            } catch (CudaException invalidated) {
                e.addSuppressed(invalidated);
            }
            throw e;
        }
        return new Graph(gpu, endCapture());
    }

    private long endCapture() {
        capturing = false;
        return CudaDriver.result(slot -> gpu.call("cuStreamEndCapture", handle(), slot));
    }

    boolean isCapturing() {
        return capturing;
    }

    /** Waits for all queued work. */
    public void synchronize() {
        gpu.call("cuStreamSynchronize", handle());
    }

    /** Waits for all queued work without keeping a core busy. It takes a little longer to wake than {@link #synchronize}. */
    public void synchronizeAsleep() {
        try (var done = new Event(gpu, Event.BLOCKING_SYNC)) {
            record(done);
            done.synchronize();
        }
    }

    private static long address(MemorySegment segment) {
        if (!segment.isNative() || !segment.scope().isAlive()) {
            throw new IllegalArgumentException("a GPU copies only to and from live native memory");
        }
        return segment.address();
    }

    @Override
    public void close() {
        handle.release();
    }
}
