package dev.lockstep.viewer.playback;

import dev.lockstep.runtime.Monitor;
import java.util.concurrent.atomic.AtomicLong;

/** Lets any thread cancel the work that is under way, without affecting work that begins later. */
public final class Cancellation {
    private final AtomicLong requests = new AtomicLong();

    /** Returns a monitor that the next call of {@link #cancel} cancels. */
    public Monitor begin() {
        long before = requests.get();
        return new Monitor() {
            @Override
            public boolean cancelled() {
                return requests.get() != before;
            }
        };
    }

    public void cancel() {
        requests.incrementAndGet();
    }
}
