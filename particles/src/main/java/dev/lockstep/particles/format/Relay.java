package dev.lockstep.particles.format;

import dev.lockstep.particles.state.Frame;
import dev.lockstep.runtime.Profile;
import dev.lockstep.runtime.host.Workers;
import java.io.IOException;
import java.time.Duration;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** Passes states, one at a time, to a background thread that writes and then closes them. */
public final class Relay {
    private final Semaphore wanted = new Semaphore(0);
    private final Semaphore offered = new Semaphore(0);
    private final CompletableFuture<Void> done;
    private volatile @Nullable Frame next;
    private volatile @Nullable Throwable failure;
    private boolean finished;
    private boolean reported;

    public Relay(Target target, Profile profile) {
        done = CompletableFuture.runAsync(() -> drain(target, profile), Workers::inBackground);
    }

    /** Waits until the background thread is free, and gives it a state. */
    public void hand(Frame frame) {
        if (finished) {
            frame.close();
            throw new IllegalStateException("the recorder is closed");
        }
        offer(frame);
    }

    public void finish() {
        if (!finished) {
            finished = true;
            offer(null);
            done.join();
        }
    }

    private void offer(@Nullable Frame frame) {
        wanted.acquireUninterruptibly();
        next = frame;
        offered.release();
    }

    /** Throws the error that stopped the background thread, if there is one that has not been thrown yet. */
    public void check() throws IOException {
        Throwable thrown = reported ? null : failure;
        reported |= thrown != null;
        switch (thrown) {
            case null -> {}
            case IOException e -> throw e;
            case Error e -> throw e;
            case RuntimeException e -> throw e;
            default -> throw new IllegalStateException(thrown);
        }
    }

    private void drain(Target target, Profile profile) {
        var frames = new Arrivals(profile);
        try {
            if (frames.hasNext()) {
                target.write(frames);
            }
        } catch (IOException | RuntimeException | Error e) {
            failure = e;
        }
        // After an error, the remaining states are still taken and freed, so that no caller waits for ever.
        frames.forEachRemaining(Frame::close);
    }

    /** The background thread's view of the submitted states. Each state is freed when the next one is requested. */
    private final class Arrivals implements Iterator<Frame> {
        private final Profile profile;
        private @Nullable Frame held;
        private boolean taken = true;
        private long since;

        Arrivals(Profile profile) {
            this.profile = profile;
        }

        @Override
        public boolean hasNext() {
            if (taken) {
                if (held != null) {
                    held.close();
                    profile.add(Profile.Phase.WRITE, Duration.ofNanos(System.nanoTime() - since));
                }
                wanted.release();
                offered.acquireUninterruptibly();
                held = next;
                since = System.nanoTime();
                taken = false;
            }
            return held != null;
        }

        @Override
        public Frame next() {
            if (!hasNext()) {
                throw new NoSuchElementException();
            }
            taken = true;
            return Objects.requireNonNull(held);
        }
    }
}
