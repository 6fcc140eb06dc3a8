package dev.lockstep.spark.job;

import dev.lockstep.runtime.Monitor;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;

/** Makes a blocking call into Spark on a thread of its own, so that the caller can stop waiting for it. */
final class BlockingCall<T> {
    private static final long POLL_MILLIS = 50;
    private static final int MAX_CANCEL_REQUESTS = 100;

    private final FutureTask<T> call;

    BlockingCall(Callable<T> body) {
        call = new FutureTask<>(body);
        Thread.ofPlatform().daemon().name("lockstep-spark").start(call);
    }

    /**
     * Waits for the call's result.
     *
     * @param translateFailure turns the call's failure into the exception that this method throws
     * @throws CancellationException if the monitor cancels, or the thread is interrupted
     */
    T await(Monitor monitor, Function<Throwable, RuntimeException> translateFailure) {
        while (true) {
            try {
                return call.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
            } catch (TimeoutException e) {
                if (monitor.cancelled()) {
                    throw new CancellationException("the job was cancelled");
                }
            } catch (ExecutionException e) {
                throw translateFailure.apply(e.getCause() == null ? e : e.getCause());
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new CancellationException("the thread was interrupted");
            }
        }
    }

    /** Requests cancellation repeatedly until the call has ended, for about five seconds at most. */
    void cancel(Runnable requestCancellation) {
        for (int request = 0; request < MAX_CANCEL_REQUESTS && !call.isDone(); request++) {
            requestCancellation.run();
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(POLL_MILLIS));
        }
    }
}
