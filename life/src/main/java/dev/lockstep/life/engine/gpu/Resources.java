package dev.lockstep.life.engine.gpu;

import java.util.ArrayDeque;
import java.util.Deque;

/** Owns driver objects, and closes them all, newest first, even if closing one fails. */
public final class Resources implements AutoCloseable {
    /** What the driver takes beside an engine's buffers, as it loads kernels and rounds allocations up. */
    public static final long DRIVER_BYTES = 16 << 20;

    private final Deque<AutoCloseable> owned = new ArrayDeque<>();

    public <T extends AutoCloseable> T own(T resource) {
        owned.push(resource);
        return resource;
    }

    @Override
    public void close() {
        RuntimeException failure = null;
        while (!owned.isEmpty()) {
            try {
                owned.pop().close();
            } catch (Exception e) {
                if (failure == null) {
                    failure = e instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(e);
                }
            }
        }
        if (failure != null) {
            throw failure;
        }
    }
}
