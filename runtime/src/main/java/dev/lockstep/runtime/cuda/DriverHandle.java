package dev.lockstep.runtime.cuda;

import dev.lockstep.runtime.UnavailableException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;

/** A driver object with one owner: it is released once, and cannot be used afterwards. */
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
                // Nothing more can be done for the object, and its owner may be on the way to the CPU.
            }
        }
    }
}
