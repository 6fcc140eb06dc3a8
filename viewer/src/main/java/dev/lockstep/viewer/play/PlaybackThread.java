package dev.lockstep.viewer.play;

import dev.lockstep.runtime.Monitor;
import dev.lockstep.viewer.wire.Message;
import dev.lockstep.viewer.wire.RequestException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The thread that owns a {@link Playback}. It is a platform thread, since a CUDA context is current on one. In turn it obeys
 * commands, steps, and draws. A command or a moved view cancels the step in hand, and the rest of the step is taken later.
 * While nobody watches, nothing is stepped.
 */
public final class PlaybackThread implements AutoCloseable {
    private static final int MAX_WAITING_TASKS = 64;
    private static final long STATUS_NANOS = 100_000_000;

    /** A step that takes longer stops to show how far it has come. If that is nowhere, it gets twice as long. */
    private static final long PROGRESS_NANOS = 500_000_000;

    private static final int PATIENCE_WITH_LEAPS = 8;

    private static final long CLOSING_MILLIS = 700;

    private final BlockingQueue<Task<?>> tasks = new LinkedBlockingQueue<>(MAX_WAITING_TASKS);
    private final Semaphore bell = new Semaphore(0);
    private final Subscribers audience = new Subscribers();
    private final Statistics gauges = new Statistics();
    private final CompletableFuture<Void> ended = new CompletableFuture<>();
    private final Thread thread;
    private volatile boolean closing;
    private volatile boolean viewMoved;
    private long patience = PROGRESS_NANOS;
    private boolean uncounted = true;
    private long reportedAt = System.nanoTime();

    /** Opens the first show on the player's thread, and throws what that throws, in a {@code CompletionException}. */
    public PlaybackThread(Supplier<Session> first, boolean running) {
        var opened = new CompletableFuture<Void>();
        thread = Thread.ofPlatform().name("lockstep-player").daemon().start(() -> {
            try (var deck = new Playback(first.get(), running, gauges)) {
                opened.complete(null);
                play(deck);
                ended.complete(null);
            } catch (RuntimeException | Error e) {
                opened.completeExceptionally(e);
                ended.completeExceptionally(e);
            }
        });
        opened.join();
    }

    /** Completes when the player is told to quit or is closed, and exceptionally if it breaks. */
    public CompletableFuture<Void> ended() {
        return ended;
    }

    public void add(Subscriber watcher) {
        audience.add(watcher);
        var _ = submit(deck -> deck);
    }

    public void remove(Subscriber watcher) {
        audience.remove(watcher);
    }

    /** Says that a watcher has a new view, or room for a frame. */
    public void wake() {
        if (audience.isWaiting()) {
            viewMoved = true;
        }
        bell.release();
    }

    /**
     * Has the player's thread do something, and waits only if many such tasks are waiting. By the time that the result
     * completes, the watchers have been given a status that shows it.
     */
    public <T> CompletableFuture<T> submit(Function<Playback, T> action) {
        var task = new Task<>(action);
        try {
            while (!tasks.offer(task, CLOSING_MILLIS, TimeUnit.MILLISECONDS)) {
                if (ended.isDone()) {
                    break;
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            task.abandon();
        }
        bell.release();
        if (ended.isDone()) {
            task.abandon();
        }
        return task.result;
    }

    private void play(Playback deck) {
        while (!closing && !deck.hasQuit()) {
            bell.drainPermits();
            obey(deck);
            long wait = audience.isEmpty() ? Long.MAX_VALUE : deck.nanosUntilDue();
            if (wait <= 0) {
                step(deck);
                // A command that cut the step short does not also wait for a frame.
                obey(deck);
            }
            // What the colours mean depends on the zoom, so a new view brings a new status.
            uncounted |= viewMoved;
            viewMoved = false;
            audience.draw(deck.show());
            report(deck);
            if (wait > 0 && !deck.hasQuit()) {
                sleep(audience.isEmpty() ? wait : deck.nanosUntilDue());
            }
        }
        audience.tell(Message.of("quit"));
    }

    private void obey(Playback deck) {
        var batch = new ArrayList<Task<?>>();
        if (tasks.drainTo(batch) == 0) {
            return;
        }
        var answers = batch.stream().map(task -> task.run(deck)).toList();
        audience.changed();
        uncounted = true;
        if (gauges.isWorthWaitingFor()) {
            count(deck);
        }
        publish(deck);
        answers.forEach(Runnable::run);
    }

    private void step(Playback deck) {
        long start = System.nanoTime();
        long allowed = patience * (deck.show().leaps() ? PATIENCE_WITH_LEAPS : 1);
        BigInteger before = deck.show().time();
        try {
            deck.step(new Monitor() {
                @Override
                public boolean cancelled() {
                    if (closing || !tasks.isEmpty()) {
                        return true;
                    }
                    // A view that moves all the time must still leave time for stepping.
                    long spent = System.nanoTime() - start;
                    return spent > (viewMoved ? Speed.FRAME_NANOS / 2 : allowed);
                }
            });
        } catch (RuntimeException | OutOfMemoryError e) {
            fail(deck, e);
        }
        if (!deck.show().time().equals(before)) {
            patience = PROGRESS_NANOS;
        } else if (System.nanoTime() - start > allowed) {
            patience *= 2;
        }
        audience.changed();
        uncounted = true;
    }

    private void report(Playback deck) {
        long now = System.nanoTime();
        if (uncounted && tasks.isEmpty() && (!deck.isRunning() || gauges.isDue(now))) {
            count(deck);
            publish(deck);
        } else if (uncounted && now - reportedAt >= STATUS_NANOS) {
            publish(deck);
        }
    }

    private void count(Playback deck) {
        uncounted = false;
        try {
            gauges.count(deck.show());
        } catch (RuntimeException | OutOfMemoryError e) {
            fail(deck, e);
        }
    }

    private void fail(Playback deck, Throwable failure) {
        deck.pause();
        audience.tell(Message.of("problem").put("error", ErrorMessages.of(failure)));
    }

    private void publish(Playback deck) {
        reportedAt = System.nanoTime();
        audience.update(deck.status());
    }

    private void sleep(long nanos) {
        try {
            var _ = bell.tryAcquire(nanos, TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            closing = true;
        }
    }

    /** Stops stepping and frees the show. It does not wait for a long load, which ends with the process. */
    @Override
    public void close() {
        closing = true;
        bell.release();
        try {
            thread.join(CLOSING_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        ended.complete(null);
        for (Task<?> task = tasks.poll(); task != null; task = tasks.poll()) {
            task.abandon();
        }
    }

    private static final class Task<T> {
        private final Function<Playback, T> action;
        private final CompletableFuture<T> result = new CompletableFuture<>();

        Task(Function<Playback, T> action) {
            this.action = action;
        }

        /** Returns what makes the outcome known. */
        Runnable run(Playback deck) {
            try {
                T value = action.apply(deck);
                deck.noticeSubject();
                return () -> result.complete(value);
            } catch (RuntimeException | OutOfMemoryError e) {
                return () -> result.completeExceptionally(e);
            }
        }

        void abandon() {
            result.completeExceptionally(new RequestException("the viewer has stopped"));
        }
    }
}
