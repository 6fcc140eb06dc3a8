package dev.lockstep.pricing.backend;

import dev.lockstep.pricing.engine.ExactSums;
import dev.lockstep.pricing.engine.PathEngine;
import dev.lockstep.pricing.engine.SampleRange;
import dev.lockstep.pricing.engine.cpu.CpuPathEngine;
import dev.lockstep.pricing.engine.gpu.GpuPathEngine;
import dev.lockstep.pricing.engine.reference.ReferencePathEngine;
import dev.lockstep.pricing.spi.FitResult;
import dev.lockstep.pricing.spi.FitTask;
import dev.lockstep.pricing.spi.PricingBackend;
import dev.lockstep.pricing.spi.SampleResult;
import dev.lockstep.pricing.spi.SampleTask;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.MismatchException;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.Profile;
import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.runtime.host.DeviceChoice;
import dev.lockstep.runtime.host.ExecutionOptions;
import dev.lockstep.runtime.host.Workers;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;

/**
 * Runs a pricer's work on this machine, and chooses between the CPU and a GPU. All engines give the same bits, so a
 * call may move to the GPU at any time.
 */
public final class LocalPricingBackend implements PricingBackend {
    /** The work that one thread does in about the time that it takes to start CUDA and compile a kernel. */
    private static final double THREAD_COST_OF_STARTING = 1e10;

    /** Limits the memory that a long list of options takes. */
    private static final int BATCH_ASSETS = 2048;

    /** Fits are slow and their tables are large, so a batch has only this many for each thread. */
    private static final int BATCH_FITS = 4;

    /** Roughly the maximum memory that one fit uses at a time. */
    private static final long FIT_BYTES = 32L << 20;

    private static final int FITS_IN_HEAP =
            Math.clamp(Runtime.getRuntime().maxMemory() / 2 / FIT_BYTES, 1, Integer.MAX_VALUE);

    /** Limits the fits that run at once. It is static because all pricers in a process share one heap. */
    private static final Semaphore FIT_PERMITS = new Semaphore(FITS_IN_HEAP);

    private final CpuPathEngine cpu;
    private final ExecutionOptions execution;
    private final Profile profile;
    private final Optional<PathEngine> reference;
    private final DeviceChoice choice;
    private PathEngine engine;
    private Monitor monitor = Monitor.NONE;

    public LocalPricingBackend(ExecutionOptions execution) {
        this.execution = execution;
        this.choice = new DeviceChoice(execution.device());
        this.profile = execution.profile();
        this.cpu = new CpuPathEngine(execution.threads());
        this.engine = cpu;
        this.reference =
                execution.verification() ? Optional.of(new ReferencePathEngine(execution.threads())) : Optional.empty();
        considerGpu(false);
    }

    private void considerGpu(boolean worthIt) {
        choice.startGpu(worthIt, gpu -> profile.get(Profile.Phase.STARTUP, () -> new GpuPathEngine(gpu, profile)))
                .ifPresent(started -> engine = started);
    }

    @Override
    public void setMonitor(Monitor next) {
        monitor = next;
    }

    @Override
    public int maxBatchAssets() {
        return BATCH_ASSETS;
    }

    @Override
    public int maxBatchFits() {
        return BATCH_FITS * Math.min(FITS_IN_HEAP, execution.threads());
    }

    @Override
    public List<FitResult> fit(List<FitTask> tasks) {
        var fitted = new FitResult[tasks.size()];
        new Workers(execution.threads()).forEach(fitted.length, (_, i) -> {
            FIT_PERMITS.acquireUninterruptibly();
            try {
                fitted[i] = tasks.get(i).run(monitor);
            } finally {
                FIT_PERMITS.release();
            }
        });
        return List.of(fitted);
    }

    @Override
    public void expectCost(double cost) {
        considerGpu(cost > THREAD_COST_OF_STARTING * execution.threads());
    }

    @Override
    public double sliceCost() {
        return slowestEngine().sliceCost();
    }

    @Override
    public int sliceBlocks() {
        return slowestEngine().sliceBlocks();
    }

    /** Returns the engine whose speed decides the size of a slice. When verifying, that is the reference engine. */
    private PathEngine slowestEngine() {
        return reference.orElse(engine);
    }

    @Override
    public List<SampleResult> simulate(long seed, List<SampleTask> tasks) {
        List<SampleRange> ranges = tasks.stream().map(SampleRange.class::cast).toList();
        List<ExactSums> sums = profile.get(Profile.Phase.KERNELS, () -> runEngine(seed, ranges));
        reference.ifPresent(plain ->
                compare(ranges, sums, profile.get(Profile.Phase.VERIFY, () -> plain.run(seed, ranges))));
        return List.copyOf(sums);
    }

    /** Falls back to the CPU if a GPU that was chosen automatically runs out of memory or refuses a kernel. */
    private List<ExactSums> runEngine(long seed, List<SampleRange> ranges) {
        try {
            return engine.run(seed, ranges);
        } catch (UnavailableException e) {
            choice.fallBackToCpu(e);
            engine.close();
            engine = cpu;
            return cpu.run(seed, ranges);
        }
    }

    private void compare(List<SampleRange> ranges, List<ExactSums> found, List<ExactSums> expected) {
        for (int i = 0; i < ranges.size(); i++) {
            if (!found.get(i).equals(expected.get(i))) {
                throw new MismatchException("the " + device() + " and the reference differ over an option's samples "
                        + ranges.get(i).first() + " to " + (ranges.get(i).end() - 1) + ": their mean payoffs are "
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
