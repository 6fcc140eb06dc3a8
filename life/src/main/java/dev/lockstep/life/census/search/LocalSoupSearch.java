package dev.lockstep.life.census.search;

import dev.lockstep.life.SoupRange;
import dev.lockstep.life.census.CensusContext;
import dev.lockstep.life.census.SoupCounter;
import dev.lockstep.life.census.SoupSymmetry;
import dev.lockstep.life.census.VerifyingCounter;
import dev.lockstep.life.census.cpu.CpuCounter;
import dev.lockstep.life.census.file.CensusData;
import dev.lockstep.life.census.gpu.GpuCounter;
import dev.lockstep.life.rule.RuleSpec;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.Profile;
import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.host.DeviceChoice;
import dev.lockstep.runtime.host.ExecutionOptions;
import dev.lockstep.runtime.host.Workers;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Counts soups on this machine. It checks the rule, chooses between the CPU and a GPU, and owns the counter of each.
 */
public final class LocalSoupSearch implements AutoCloseable {
    /** A CPU thread counts about this many soups in the time that a GPU takes to start. */
    private static final long MIN_SOUPS_PER_THREAD_FOR_GPU = 10_000;

    private final RuleSpec rule;
    private final SoupSymmetry symmetry;
    private final ExecutionOptions execution;
    private final DeviceChoice choice;
    private final CensusContext context;
    private final CpuCounter cpu;
    private @Nullable GpuCounter gpu;

    public LocalSoupSearch(RuleSpec rule, SoupSymmetry symmetry, ExecutionOptions execution) {
        this.rule = rule;
        this.symmetry = symmetry;
        this.execution = execution;
        choice = new DeviceChoice(execution.device());
        context = execution.profile().get(Profile.Phase.COMPILE, () -> CensusContext.of(rule));
        execution.profile().run(Profile.Phase.STARTUP, () -> ExplosionCheck.check(rule, context));
        cpu = new CpuCounter(context, execution.threads());
        // The pool has no threads yet, so a failure leaves nothing behind.
        considerGpu(false);
    }

    private void considerGpu(boolean worthIt) {
        choice.startGpu(worthIt, this::counterOn).ifPresent(counter -> gpu = counter);
    }

    private GpuCounter counterOn(Device.Gpu device) {
        Gpu opened = execution.profile().get(Profile.Phase.STARTUP, () -> Gpu.get(device.index()));
        return execution.profile().get(Profile.Phase.COMPILE, () -> new GpuCounter(opened, context, cpu));
    }

    /**
     * Counts a range of soups. Those with a lifespan below {@code minLifespan} may be left out of the longest-lived.
     */
    public CensusData count(
            SoupRange range, long minLifespan, Monitor monitor, Optional<Consumer<CensusData>> checkpoints) {
        // Estimates the work for the kernels: a soup lives for a few hundred intervals, and each takes a few windows.
        context.kernels().expect((double) range.count() * 2000);
        considerGpu(range.count() >= MIN_SOUPS_PER_THREAD_FOR_GPU * execution.threads());
        var longestLived =
                new LongestLivedSoups(range.root(), symmetry, minLifespan, context, new Workers(execution.threads()));
        var scheduler = new BatchScheduler(rule, symmetry, range, longestLived, monitor);
        return execution.profile().get(Profile.Phase.KERNELS, () -> run(scheduler, checkpoints));
    }

    /** If a GPU that {@code auto} chose fails, the CPU counts the soups that are left. */
    private CensusData run(BatchScheduler scheduler, Optional<Consumer<CensusData>> checkpoints) {
        try {
            return scheduler.run(counter(), checkpoints);
        } catch (UnavailableException e) {
            GpuCounter failed = gpu;
            if (failed == null) {
                throw e;
            }
            choice.fallBackToCpu(e);
            gpu = null;
            failed.close();
            return scheduler.run(counter(), checkpoints);
        }
    }

    private SoupCounter counter() {
        if (!execution.verification()) {
            return gpu == null ? cpu : gpu;
        }
        return gpu == null
                ? new VerifyingCounter(cpu, "the sparse engine", cpu::startOnGeneralEngines)
                : new VerifyingCounter(gpu, "the CPU", (batch, request) -> cpu.start(batch, batch.numbers(), request));
    }

    public Device device() {
        return choice.device();
    }

    public String reason() {
        String deferred = gpu == null
                ? ""
                : String.format(Locale.ROOT, "; the CPU finished %.2f%% of the soups", 100 * gpu.deferredShare());
        return choice.reason()
                + deferred
                + (counter() instanceof VerifyingCounter checked ? "; verified against " + checked.secondName() : "");
    }

    @Override
    public void close() {
        try (cpu;
                var _ = gpu) {
            gpu = null;
        }
    }
}
