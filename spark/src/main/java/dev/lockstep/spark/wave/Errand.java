package dev.lockstep.spark.wave;

import dev.lockstep.runtime.Monitor;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;

/** A call into Spark that blocks, made on a thread of its own so that the caller can stop waiting. */
public final class Errand<T> {
    private static final long POLL_MILLIS = 50;
    private static final int MOST_REQUESTS_TO_STOP = 100;

    private final FutureTask<T> call;

    public Errand(Callable<T> work) {
        call = new FutureTask<>(work);
        Thread.ofPlatform().daemon().name("lockstep-spark").start(call);
    }

    /**
     * The call's result.
     *
     * @param explain turns what the call threw into what this throws
     * @throws CancellationException if the monitor cancels, or the thread is interrupted
     */
    public T await(Monitor monitor, Function<Throwable, RuntimeException> explain) {
        while (true) {
            try {
                return call.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
            } catch (TimeoutException e) {
                if (monitor.cancelled()) {
                    throw new CancellationException("the job was cancelled");
                }
            } catch (ExecutionException e) {
                throw explain.apply(e.getCause() == null ? e : e.getCause());
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new CancellationException("the thread was interrupted");
            }
        }
    }

    /** Asks the call to stop until it has, for a few seconds at most. */
    void abandon(Runnable requestToStop) {
        for (int request = 0; request < MOST_REQUESTS_TO_STOP && !call.isDone(); request++) {
            requestToStop.run();
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(POLL_MILLIS));
        }
    }
}
