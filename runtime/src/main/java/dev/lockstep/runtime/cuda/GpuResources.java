package dev.lockstep.runtime.cuda;

import dev.lockstep.runtime.UnavailableException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;

/**
 * Owns a group of driver objects and closes them all, newest first, even if closing one fails. It first waits for its
 * streams, because after a failure they may still have work queued, and the driver does not promise to wait before it
 * frees memory.
 */
public final class GpuResources implements AutoCloseable {
    /**
     * The GPU memory to allow beyond an engine's buffers, which the driver uses to load kernels and to round
     * allocations up.
     */
    public static final long DRIVER_BYTES = 16 << 20;

    private final Deque<AutoCloseable> owned = new ArrayDeque<>();

    /** Creates an empty group. */
    public GpuResources() {}

    public <T extends AutoCloseable> T own(T resource) {
        owned.push(resource);
        return resource;
    }

    @Override
    public void close() {
        var steps = new ArrayList<AutoCloseable>();
        for (AutoCloseable resource : owned) {
            if (resource instanceof Stream stream) {
                steps.add(stream::synchronize);
            }
        }
        steps.addAll(owned);
        owned.clear();
        RuntimeException failure = null;
        for (AutoCloseable step : steps) {
            try {
                step.close();
            } catch (UnavailableException driverHasFailed) {
                // Nobody needs this work's result any more, and throwing could stop the owner from falling back to the
                // CPU.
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
