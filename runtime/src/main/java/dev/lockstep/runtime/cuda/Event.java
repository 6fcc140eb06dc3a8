package dev.lockstep.runtime.cuda;

/** A CUDA event: a point in a {@link Stream} that the host or another stream can wait for. The GPU records its time. */
public final class Event implements AutoCloseable {
    /** A thread that waits for an event with this flag sleeps, where it would otherwise poll. */
    static final int BLOCKING_SYNC = 1;

    private final Gpu gpu;
    private final DriverHandle handle;

    Event(Gpu gpu, int flags) {
        this.gpu = gpu;
        this.handle = new DriverHandle(
                gpu, CudaDriver.result(slot -> gpu.call("cuEventCreate", slot, flags)), "cuEventDestroy_v2");
    }

    long handle() {
        return handle.value();
    }

    /** Waits until the event has happened. If it was never recorded, this returns at once. */
    public void synchronize() {
        gpu.call("cuEventSynchronize", handle());
    }

    /** Waits for this event, and returns the time from an earlier one to it. */
    public double secondsSince(Event start) {
        synchronize();
        long millis = CudaDriver.result(slot -> gpu.call("cuEventElapsedTime", slot, start.handle(), handle()));
        return Float.intBitsToFloat((int) millis) / 1e3;
    }

    @Override
    public void close() {
        handle.release();
    }
}
