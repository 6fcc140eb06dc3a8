package dev.lockstep.viewer.playback;

import dev.lockstep.runtime.Monitor;
import dev.lockstep.viewer.protocol.Message;
import dev.lockstep.viewer.protocol.RequestException;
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
 * The thread that owns the {@link Playback}. It loops through executing commands, stepping and drawing. A command or a
 * camera move interrupts the current batch of steps, whose rest is run later. Nothing is stepped while no page is
 * connected.
 *
 * <p>It is a platform thread, because a CUDA context is current on one operating-system thread.
 */
public final class PlaybackThread implements AutoCloseable {
    private static final int MAX_WAITING_TASKS = 64;
    private static final long STATUS_NANOS = 100_000_000;

    /**
     * A batch of steps that takes longer than this is interrupted, to show its progress. If it has made none, the next
     * try gets twice as long.
     */
    private static final long PROGRESS_NANOS = 500_000_000;

    /** A session that gains from long uninterrupted batches gets this many times as long. */
    private static final int LONG_BATCH_FACTOR = 8;

    private static final long CLOSING_MILLIS = 700;

    private final BlockingQueue<Task<?>> tasks = new LinkedBlockingQueue<>(MAX_WAITING_TASKS);
    /** Released to wake the thread when it has something to do. */
    private final Semaphore wakeUp = new Semaphore(0);

    private final Subscribers subscribers = new Subscribers();
    private final Statistics statistics = new Statistics();
    private final Cancellation commands = new Cancellation();
    private final CompletableFuture<Void> ended = new CompletableFuture<>();
    private final Thread thread;
    private volatile boolean closing;
    private volatile boolean viewMoved;
    private volatile boolean unsavedWork;
    private long sliceNanos = PROGRESS_NANOS;
    /** Whether anything has changed since the last measurement. */
    private boolean needsMeasurement = true;

    private long reportedAt = System.nanoTime();

    /**
     * Starts the thread, and opens the first session on it. If that fails, it throws the cause in a {@code
     * CompletionException}.
     */
    public PlaybackThread(Supplier<Session> first, boolean running) {
        var opened = new CompletableFuture<Void>();
        thread = Thread.ofPlatform().name("lockstep-playback").daemon().start(() -> {
            try (var playback = new Playback(first.get(), running, statistics)) {
                opened.complete(null);
                play(playback);
                ended.complete(null);
            } catch (RuntimeException | Error e) {
                opened.completeExceptionally(e);
                ended.completeExceptionally(e);
            }
        });
        opened.join();
    }

    /** Completes when the thread is told to quit or is closed. It completes exceptionally if the thread fails. */
    public CompletableFuture<Void> ended() {
        return ended;
    }

    public void add(Subscriber subscriber) {
        subscribers.add(subscriber);
        var _ = submit(playback -> playback);
    }

    public void remove(Subscriber subscriber) {
        subscribers.remove(subscriber);
    }

    /** Whether the last commands left unsaved work. It answers at once, even during a long load. */
    public boolean hasUnsavedWork() {
        return unsavedWork;
    }

    /** Cancels those of the current and the waiting commands that can take long. */
    public void cancelCommand() {
        commands.cancel();
    }

    /** Wakes the thread because a subscriber has moved its camera, or is ready for another frame. */
    public void wake() {
        if (subscribers.isWaiting()) {
            viewMoved = true;
        }
        wakeUp.release();
    }

    /**
     * Queues an action for the playback thread. It blocks only if the queue is full. By the time the result completes,
     * the subscribers have been given a status that shows the action's effect.
     */
    public <T> CompletableFuture<T> submit(Function<Playback, T> action) {
        var task = new Task<>(action, commands.begin());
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
        wakeUp.release();
        if (ended.isDone()) {
            task.abandon();
        }
        return task.result;
    }

    private void play(Playback playback) {
        while (!closing && !playback.hasQuit()) {
            wakeUp.drainPermits();
            runTasks(playback);
            long wait = subscribers.isEmpty() ? Long.MAX_VALUE : playback.nanosUntilDue();
            if (wait <= 0) {
                step(playback);
                // A command that interrupted the step is executed now, so that it does not wait for a frame as well.
                runTasks(playback);
            }
            // The meaning of the colours depends on the zoom, so a new view needs a new status.
            needsMeasurement |= viewMoved;
            viewMoved = false;
            subscribers.draw(playback.session());
            report(playback);
            if (wait > 0 && !playback.hasQuit()) {
                sleep(subscribers.isEmpty() ? wait : playback.nanosUntilDue());
            }
        }
        subscribers.send(Message.of("quit"));
    }

    private void runTasks(Playback playback) {
        var batch = new ArrayList<Task<?>>();
        if (tasks.drainTo(batch) == 0) {
            return;
        }
        var completions = new ArrayList<Runnable>();
        for (Task<?> task : batch) {
            completions.add(task.run(playback));
            unsavedWork = playback.session().hasUnsavedWork();
        }
        subscribers.changed();
        needsMeasurement = true;
        if (statistics.shouldMeasureBeforeReply()) {
            measure(playback);
        }
        publish(playback);
        completions.forEach(Runnable::run);
    }

    private void step(Playback playback) {
        long start = System.nanoTime();
        long allowed = sliceNanos * (playback.session().prefersLongBatches() ? LONG_BATCH_FACTOR : 1);
        BigInteger before = playback.session().time();
        try {
            playback.step(new Monitor() {
                @Override
                public boolean cancelled() {
                    if (closing || !tasks.isEmpty()) {
                        return true;
                    }
                    // A camera that moves all the time must still leave some time for stepping.
                    long spent = System.nanoTime() - start;
                    return spent > (viewMoved ? Speed.FRAME_NANOS / 2 : allowed);
                }
            });
        } catch (RuntimeException | OutOfMemoryError e) {
            fail(playback, e);
        }
        if (!playback.session().time().equals(before)) {
            sliceNanos = PROGRESS_NANOS;
        } else if (System.nanoTime() - start > allowed) {
            sliceNanos *= 2;
        }
        subscribers.changed();
        needsMeasurement = true;
    }

    private void report(Playback playback) {
        long now = System.nanoTime();
        if (needsMeasurement && tasks.isEmpty() && (!playback.isRunning() || statistics.isDue(now))) {
            measure(playback);
            publish(playback);
        } else if (needsMeasurement && now - reportedAt >= STATUS_NANOS) {
            publish(playback);
        }
    }

    private void measure(Playback playback) {
        needsMeasurement = false;
        try {
            statistics.measure(playback.session());
        } catch (RuntimeException | OutOfMemoryError e) {
            fail(playback, e);
        }
    }

    private void fail(Playback playback, Throwable failure) {
        playback.pause();
        subscribers.send(Message.of("problem").put("error", ErrorMessages.of(failure)));
    }

    private void publish(Playback playback) {
        reportedAt = System.nanoTime();
        subscribers.sendStatus(playback.status());
    }

    private void sleep(long nanos) {
        try {
            var _ = wakeUp.tryAcquire(nanos, TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            closing = true;
        }
    }

    /**
     * Stops stepping and closes the session. It does not wait for a long load to finish, which ends with the process.
     */
    @Override
    public void close() {
        closing = true;
        commands.cancel();
        wakeUp.release();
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

    /** An action for the playback thread, with the future for its result. */
    private static final class Task<T> {
        private final Function<Playback, T> action;
        private final Monitor monitor;
        private final CompletableFuture<T> result = new CompletableFuture<>();

        Task(Function<Playback, T> action, Monitor monitor) {
            this.monitor = monitor;
            this.action = action;
        }

        /**
         * Runs the action, and returns a callback that completes the result. That is called after the status has been
         * sent.
         */
        Runnable run(Playback playback) {
            try {
                playback.setMonitor(monitor);
                T value = action.apply(playback);
                playback.checkForNewContent();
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
