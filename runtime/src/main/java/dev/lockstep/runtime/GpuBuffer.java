package dev.lockstep.runtime;

import dev.lockstep.runtime.cuda.DeviceBuffer;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.host.HostMemory;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Objects;

/** A block of memory on a GPU. Whoever allocates it must close it. Every call returns when its work is done. */
public final class GpuBuffer implements AutoCloseable {
    /**
     * The size of the native buffer through which copies pass. The GPU cannot reach the Java heap, and the caller's own
     * memory could be freed while a copy is still running.
     */
    private static final long STAGING_BYTES = 4 << 20;

    private final Gpu gpu;
    private final DeviceBuffer buffer;

    private GpuBuffer(Gpu gpu, DeviceBuffer buffer) {
        this.gpu = gpu;
        this.buffer = buffer;
    }

    /**
     * Allocates memory with undefined content. {@link Device#AUTO} means the first GPU.
     *
     * @throws IllegalArgumentException if the device is the CPU, or the size is not positive
     * @throws UnavailableException if there is no such GPU, or it has too little memory free
     */
    public static GpuBuffer allocate(Device device, long bytes) {
        if (bytes <= 0) {
            throw new IllegalArgumentException("a GPU buffer holds at least one byte, not " + bytes);
        }
        Gpu gpu = open(device);
        long free = gpu.freeMemory();
        if (bytes > free) {
            throw new UnavailableException(
                    "a buffer of " + HostMemory.describe(bytes) + " does not fit in the " + HostMemory.describe(free)
                            + " that the GPU has free",
                    new UnavailableException.Shortage(bytes, free),
                    "close other programs that use it",
                    Remedy.USE_CPU);
        }
        return new GpuBuffer(gpu, gpu.allocate(bytes));
    }

    static Gpu open(Device device) {
        return switch (device) {
            case Device.Auto _ -> Gpu.get(0);
            case Device.Gpu(int index) -> Gpu.get(index);
            case Device.Cpu _ -> throw new IllegalArgumentException("this needs a GPU as its device, not the CPU");
        };
    }

    public Device.Gpu device() {
        return new Device.Gpu(gpu.index());
    }

    public long bytes() {
        return buffer.bytes();
    }

    /**
     * Returns the device pointer. It belongs to the GPU's primary context, so other CUDA libraries in the process can
     * use it.
     *
     * @throws IllegalStateException if the buffer is closed
     */
    public long address() {
        return buffer.address();
    }

    /** Copies a whole segment into this buffer, starting at byte {@code offset}. The segment may wrap an array. */
    public void write(long offset, MemorySegment from) {
        copy(offset, from, true);
    }

    /** Fills a whole segment from this buffer, starting at byte {@code offset}. The segment may wrap an array. */
    public void read(long offset, MemorySegment to) {
        copy(offset, to, false);
    }

    private void copy(long offset, MemorySegment host, boolean toGpu) {
        Objects.checkFromIndexSize(offset, host.byteSize(), bytes());
        try (var arena = Arena.ofConfined();
                var stream = gpu.newStream()) {
            MemorySegment staging = arena.allocate(Math.min(STAGING_BYTES, host.byteSize()));
            for (long done = 0; done < host.byteSize(); done += STAGING_BYTES) {
                MemorySegment part = host.asSlice(done, Math.min(STAGING_BYTES, host.byteSize() - done));
                MemorySegment staged = staging.asSlice(0, part.byteSize());
                if (toGpu) {
                    stream.upload(staged.copyFrom(part), buffer, offset + done);
                    stream.synchronize();
                } else {
                    stream.download(buffer, offset + done, staged);
                    stream.synchronize();
                    part.copyFrom(staged);
                }
            }
        }
    }

    @Override
    public void close() {
        buffer.close();
    }
}
