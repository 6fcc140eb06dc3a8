package dev.lockstep.runtime.cuda;

import java.util.Objects;

/** A block of GPU memory from {@link Gpu#allocate}. Library users get the simpler {@code GpuBuffer}. */
public final class DeviceBuffer implements AutoCloseable {
    private final DriverHandle handle;
    private final long bytes;

    DeviceBuffer(Gpu gpu, long address, long bytes) {
        this.handle = new DriverHandle(gpu, address, "cuMemFree_v2");
        this.bytes = bytes;
    }

    /** The pointer that a kernel takes. */
    public long address() {
        return handle.value();
    }

    public long bytes() {
        return bytes;
    }

    /** Returns the address of a range, after checking that the range lies inside the buffer. */
    long address(long offset, long length) {
        return address() + Objects.checkFromIndexSize(offset, length, bytes);
    }

    @Override
    public void close() {
        handle.release();
    }
}
