package dev.lockstep.pricing.backend;

import dev.lockstep.pricing.engine.Engine;
import dev.lockstep.pricing.engine.Job;
import dev.lockstep.pricing.engine.Sums;
import dev.lockstep.pricing.engine.cpu.CpuEngine;
import dev.lockstep.pricing.engine.gpu.GpuEngine;
import dev.lockstep.pricing.engine.reference.ReferenceEngine;
import dev.lockstep.pricing.estimate.Estimator;
import dev.lockstep.pricing.estimate.Recipe;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.MismatchException;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.Profile;
import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.runtime.host.DeviceChoice;
import dev.lockstep.runtime.host.Execution;
import dev.lockstep.runtime.host.Workers;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;

/** This machine's engines, and the choice between them. As all give the same bits, a job may move to the GPU at any time. */
public final class LocalPricingBackend implements PricingBackend {
    /** What one thread does in about the time that it takes to start CUDA and compile a kernel. */
    private static final double THREAD_COST_OF_STARTING = 1e10;

    /** Bounds the memory of a long book. */
    private static final int BATCH_ASSETS = 2048;

    /** Fits are slow and their tables large, so a batch has only so many for each thread. */
    private static final int BATCH_FITS = 4;

    /** Roughly the most that one fit holds at once. */
    private static final long FIT_BYTES = 32L << 20;

    private static final int FITS_IN_HEAP =
            Math.clamp(Runtime.getRuntime().maxMemory() / 2 / FIT_BYTES, 1, Integer.MAX_VALUE);

    /** All pricers of a process share its heap. */
    private static final Semaphore ROOM_TO_FIT = new Semaphore(FITS_IN_HEAP);

    private final CpuEngine cpu;
    private final Execution execution;
    private final Profile profile;
    private final Optional<Engine> reference;
    private final DeviceChoice choice;
    private Engine engine;
    private Monitor monitor = Monitor.NONE;

    public LocalPricingBackend(Execution execution) {
        this.execution = execution;
        this.choice = new DeviceChoice(execution.device());
        this.profile = execution.profile();
        this.cpu = new CpuEngine(execution.threads());
        this.engine = cpu;
        this.reference =
                execution.verification() ? Optional.of(new ReferenceEngine(execution.threads())) : Optional.empty();
        considerAGpu(false);
    }

    private void considerAGpu(boolean worthIt) {
        choice.startGpu(worthIt, gpu -> profile.get(Profile.Phase.STARTUP, () -> new GpuEngine(gpu, profile)))
                .ifPresent(started -> engine = started);
    }

    @Override
    public void watch(Monitor next) {
        monitor = next;
    }

    @Override
    public int batchAssets() {
        return BATCH_ASSETS;
    }

    @Override
    public int batchFits() {
        return BATCH_FITS * Math.min(FITS_IN_HEAP, execution.threads());
    }

    @Override
    public List<Estimator> fit(List<Recipe> recipes) {
        var fitted = new Estimator[recipes.size()];
        new Workers(execution.threads()).forEach(fitted.length, (_, i) -> {
            ROOM_TO_FIT.acquireUninterruptibly();
            try {
                fitted[i] = recipes.get(i).record(monitor);
            } finally {
                ROOM_TO_FIT.release();
            }
        });
        return List.of(fitted);
    }

    @Override
    public void expect(double cost) {
        considerAGpu(cost > THREAD_COST_OF_STARTING * execution.threads());
    }

    @Override
    public double appetite() {
        return pace().appetite();
    }

    @Override
    public int width() {
        return pace().width();
    }

    /** The engine whose speed decides how much is run at once. */
    private Engine pace() {
        return reference.orElse(engine);
    }

    @Override
    public List<Sums> run(long seed, List<Job> jobs) {
        List<Sums> sums = profile.get(Profile.Phase.KERNELS, () -> simulate(seed, jobs));
        reference.ifPresent(plain ->
                compare(jobs, sums, profile.get(Profile.Phase.VERIFY, () -> plain.run(seed, jobs))));
        return sums;
    }

    /** A card that was our own choice, and then fills up or refuses a kernel, is given up. */
    private List<Sums> simulate(long seed, List<Job> jobs) {
        try {
            return engine.run(seed, jobs);
        } catch (UnavailableException e) {
            choice.giveUpGpu(e);
            engine.close();
            engine = cpu;
            return cpu.run(seed, jobs);
        }
    }

    private void compare(List<Job> jobs, List<Sums> found, List<Sums> expected) {
        for (int i = 0; i < jobs.size(); i++) {
            if (!found.get(i).equals(expected.get(i))) {
                throw new MismatchException("the " + device() + " and the reference differ over an option's samples "
                        + jobs.get(i).first() + " to " + (jobs.get(i).end() - 1) + ": their mean payoffs are "
                        + found.get(i).mean(1) + " and " + expected.get(i).mean(1));
            }
        }
    }

    @Override
    public Device device() {
        return choice.device();
    }

    @Override
    public String reason() {
        return choice.reason();
    }

    @Override
    public void close() {
        engine.close();
    }
}
