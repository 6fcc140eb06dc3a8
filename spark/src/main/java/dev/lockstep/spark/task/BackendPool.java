package dev.lockstep.spark.task;

import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.runtime.cuda.CudaException;
import dev.lockstep.runtime.cuda.Gpu;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Keeps an executor's census or pricing backends open between tasks, because opening one is slow. A backend serves one
 * task at a time, and is closed when it has been idle for a minute. Its kernels stay loaded even then, for as long as the
 * process lives.
 *
 * @param <B> the kind of backend
 */
public final class BackendPool<B> {
    private static final long MAX_IDLE_SECONDS = 60;

    /** Tasks with equal keys may use the same backend. */
    private record Key(Object settings, Device requested, int threads, Optional<String> gpu) {}

    /** An open backend, with what its tasks report about it. */
    private record Entry<B>(Key key, B backend, boolean onGpu, String cpuReason, RecentRate rate) {
        Entry(Key key, B backend, boolean onGpu, String cpuReason) {
            this(key, backend, onGpu, cpuReason, new RecentRate());
        }
    }

    /**
     * One period in which an entry is idle. It is compared by identity, so the timer of an earlier period never closes a
     * backend that has been used since.
     */
    private final class IdlePeriod {
        final Entry<B> entry;

        IdlePeriod(Entry<B> entry) {
            this.entry = entry;
        }
    }

    private final Consumer<B> closer;
    private final List<IdlePeriod> idle = new ArrayList<>();

    public BackendPool(Consumer<B> closer) {
        this.closer = closer;
    }

    /**
     * Runs and times a task on an idle backend that suits it, or on a new one. If the device is {@code AUTO} and the
     * assigned GPU fails, the task runs again on the CPU, and later tasks reuse that CPU backend.
     *
     * @param settings a value that is equal for all tasks that may share a backend
     * @param requested the device in the user's options
     * @param opener opens a backend on the device that it is given, which is the CPU or one GPU
     * @param work the amount of work in the task, for its statistics
     */
    public <R extends Serializable> TaskOutcome.Success<R> run(
            Object settings,
            Device requested,
            TaskResources resources,
            Function<Device, B> opener,
            double work,
            Function<B, R> task) {
        var key = new Key(settings, requested, resources.threads(), resources.gpu());
        Optional<Entry<B>> reusable = take(key);
        try {
            return runOn(reusable.orElseGet(() -> open(key, resources, opener)), resources, work, task);
        } catch (UnavailableException | CudaException e) {
            // A CUDA error is normally a bug, and fails the task. But after a sticky one, such as a kernel's fault,
            // this
            // process cannot use the GPU again, so the GPU counts as unavailable whatever the cause was.
            if (e instanceof CudaException && Gpu.stickyError().isEmpty()) {
                throw e;
            }
            UnavailableException failure = e instanceof UnavailableException unavailable
                    ? unavailable
                    : new UnavailableException(String.valueOf(e.getMessage()), e);
            if (!(requested instanceof Device.Auto) || resources.gpu().isEmpty()) {
                throw failure;
            }
            String cpuReason = "an assigned GPU could not be used: " + failure.describeWithoutCpu();
            return runOn(new Entry<>(key, opener.apply(Device.CPU), false, cpuReason), resources, work, task);
        }
    }

    private <R extends Serializable> TaskOutcome.Success<R> runOn(
            Entry<B> entry, TaskResources resources, double work, Function<B, R> task) {
        long start = System.nanoTime();
        R result;
        try {
            result = task.apply(entry.backend());
        } catch (RuntimeException | Error e) {
            closer.accept(entry.backend());
            throw e;
        }
        double seconds = (double) (System.nanoTime() - start) / 1e9;
        TaskStatistics statistics =
                entry.rate().smooth(TaskStatistics.ofTask(work, entry.onGpu(), seconds, entry.cpuReason()));
        release(entry);
        resources.throwIfCancelled();
        return new TaskOutcome.Success<>(result, statistics);
    }

    private Entry<B> open(Key key, TaskResources resources, Function<Device, B> opener) {
        Device device = resources.chooseDevice(key.requested());
        boolean unassigned =
                key.requested() instanceof Device.Auto && resources.gpu().isEmpty();
        return new Entry<>(
                key, opener.apply(device), device instanceof Device.Gpu, unassigned ? "no GPU was assigned" : "");
    }

    /** Takes the most recently used entry with this key, so that spare ones stay idle and are closed. */
    private synchronized Optional<Entry<B>> take(Key key) {
        Optional<IdlePeriod> period = idle.reversed().stream()
                .filter(each -> each.entry.key().equals(key))
                .findFirst();
        period.ifPresent(idle::remove);
        return period.map(found -> found.entry);
    }

    private synchronized void release(Entry<B> entry) {
        var period = new IdlePeriod(entry);
        idle.add(period);
        CompletableFuture.delayedExecutor(MAX_IDLE_SECONDS, TimeUnit.SECONDS).execute(() -> {
            if (removeIfStillIdle(period)) {
                closer.accept(entry.backend());
            }
        });
    }

    private synchronized boolean removeIfStillIdle(IdlePeriod period) {
        return idle.remove(period);
    }
}
