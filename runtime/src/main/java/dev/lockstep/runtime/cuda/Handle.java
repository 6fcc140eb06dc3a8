package dev.lockstep.runtime.cuda;

import java.util.concurrent.atomic.AtomicBoolean;

/** A driver object with one owner: it is released once, and cannot be used afterwards. */
final class Handle {
    private final Gpu gpu;
    private final long value;
    private final String releaseFunction;
    private final AtomicBoolean released = new AtomicBoolean();

    Handle(Gpu gpu, long value, String releaseFunction) {
        this.gpu = gpu;
        this.value = value;
        this.releaseFunction = releaseFunction;
    }

    long value() {
        if (released.get()) {
            throw new IllegalStateException("a CUDA object was used after " + releaseFunction);
        }
        return value;
    }

    void release() {
        if (released.compareAndSet(false, true)) {
            gpu.call(releaseFunction, value);
        }
    }
}
