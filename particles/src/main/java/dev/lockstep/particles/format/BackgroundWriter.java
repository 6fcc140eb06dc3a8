package dev.lockstep.particles.format;

import dev.lockstep.particles.state.RunState;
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
public final class BackgroundWriter {
    private final Semaphore wanted = new Semaphore(0);
    private final Semaphore available = new Semaphore(0);
    private final CompletableFuture<Void> done;
    private volatile @Nullable RunState next;
    private volatile @Nullable Throwable failure;
    private boolean finished;
    private boolean reported;

    public BackgroundWriter(StateOutput output, Profile profile) {
        done = CompletableFuture.runAsync(() -> drain(output, profile), Workers::inBackground);
    }

    /** Waits until the background thread is free, and gives it a state. */
    public void submit(RunState state) {
        if (finished) {
            state.close();
            throw new IllegalStateException("the recorder is closed");
        }
        handOver(state);
    }

    public void finish() {
        if (!finished) {
            finished = true;
            handOver(null);
            done.join();
        }
    }

    private void handOver(@Nullable RunState state) {
        wanted.acquireUninterruptibly();
        next = state;
        available.release();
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

    private void drain(StateOutput output, Profile profile) {
        var states = new SubmittedStates(profile);
        try {
            if (states.hasNext()) {
                output.write(states);
            }
        } catch (IOException | RuntimeException | Error e) {
            failure = e;
        }
        // After an error, the remaining states are still taken and freed, so that no caller waits for ever.
        states.forEachRemaining(RunState::close);
    }

    /** The background thread's view of the submitted states. Each state is freed when the next one is requested. */
    private final class SubmittedStates implements Iterator<RunState> {
        private final Profile profile;
        private @Nullable RunState held;
        private boolean taken = true;
        private long since;

        SubmittedStates(Profile profile) {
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
                available.acquireUninterruptibly();
                held = next;
                since = System.nanoTime();
                taken = false;
            }
            return held != null;
        }

        @Override
        public RunState next() {
            if (!hasNext()) {
                throw new NoSuchElementException();
            }
            taken = true;
            return Objects.requireNonNull(held);
        }
    }
}
