package dev.lockstep.runtime.cuda;

import dev.lockstep.runtime.UnavailableException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Holds the handle of a driver object for its one owner. It releases the object only once, and refuses any use
 * afterwards.
 */
final class DriverHandle {
    private static final AtomicLong OPEN = new AtomicLong();

    private final Gpu gpu;
    private final long value;
    private final String releaseFunction;
    private final AtomicBoolean released = new AtomicBoolean();

    DriverHandle(Gpu gpu, long value, String releaseFunction) {
        this.gpu = gpu;
        this.value = value;
        this.releaseFunction = releaseFunction;
        OPEN.incrementAndGet();
    }

    static long open() {
        return OPEN.get();
    }

    long value() {
        if (released.get()) {
            throw new IllegalStateException("a CUDA object was used after " + releaseFunction);
        }
        return value;
    }

    void release() {
        if (released.compareAndSet(false, true)) {
            try {
                gpu.call(releaseFunction, value);
                OPEN.decrementAndGet();
            } catch (UnavailableException driverHasFailed) {
                // Nothing more can be done for the object, and throwing could stop its owner from falling back to the
                // CPU.
            }
        }
    }
}
