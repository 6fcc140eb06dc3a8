package dev.lockstep.life.census.search;

import dev.lockstep.life.RareFind;
import dev.lockstep.life.SoupRange;
import dev.lockstep.life.census.CensusContext;
import dev.lockstep.life.census.SoupCounter;
import dev.lockstep.life.census.VerifyingCounter;
import dev.lockstep.life.census.cpu.CpuCounter;
import dev.lockstep.life.census.file.CensusData;
import dev.lockstep.life.census.gpu.GpuCounter;
import dev.lockstep.life.census.soup.SoupBatch;
import dev.lockstep.life.census.soup.SoupLayout;
import dev.lockstep.life.census.soup.SoupSource;
import dev.lockstep.life.census.soup.SoupSymmetry;
import dev.lockstep.life.kernel.cpu.InstructionSet;
import dev.lockstep.life.rule.RuleSpec;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.Profile;
import dev.lockstep.runtime.Remedy;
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

    /** From this many soups on, it pays to search for faster kernels. */
    private static final long MIN_SOUPS_TO_TUNE = 2000;

    private final SoupSymmetry symmetry;
    private final ExecutionOptions execution;
    private final Consumer<RareFind> finds;
    private final DeviceChoice choice;
    private final Optional<String> gpuObstacle;
    private final CensusContext context;
    private final CpuCounter cpu;
    private @Nullable GpuCounter gpu;

    public LocalSoupSearch(RuleSpec rule, SoupSymmetry symmetry, ExecutionOptions execution, Consumer<RareFind> finds) {
        this.finds = finds;
        this.symmetry = symmetry;
        this.execution = execution;
        context = execution.profile().get(Profile.Phase.COMPILE, () -> CensusContext.of(rule, InstructionSet.best()));
        gpuObstacle = GpuCounter.obstacle(context, symmetry);
        if (gpuObstacle.isPresent() && execution.device() instanceof Device.Gpu) {
            throw new UnavailableException(gpuObstacle.get(), Remedy.USE_CPU);
        }
        choice = new DeviceChoice(gpuObstacle.isPresent() ? Device.CPU : execution.device());
        // Random soups say nothing about a user's own patterns, which are the way to search an explosive rule.
        if (!symmetry.isStdin()) {
            execution.profile().run(Profile.Phase.STARTUP, () -> ExplosionCheck.check(context, symmetry));
        }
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

    /** The soups that are made from the seeds of a root. */
    public SoupSource seededSoups(String root) {
        var layout = new SoupLayout(symmetry, root, context.rule().isHexagonal());
        return (first, size) -> new SoupBatch.Seeded(root, first, size, layout);
    }

    /**
     * Counts a range of soups, or as many of them as the source has. Those with a lifespan below {@code minLifespan} may be
     * left out of the longest-lived.
     */
    public CensusData count(
            SoupRange range,
            SoupSource source,
            long minLifespan,
            Monitor monitor,
            Optional<Consumer<CensusData>> checkpoints) {
        if (range.count() >= MIN_SOUPS_TO_TUNE) {
            context.kernels().tune();
        }
        considerGpu(range.count() >= MIN_SOUPS_PER_THREAD_FOR_GPU * execution.threads());
        var census = new RunningCensus(context, symmetry, range, minLifespan, new Workers(execution.threads()), finds);
        var scheduler = new BatchScheduler(range, source, census, monitor);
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
        return gpuObstacle.filter(_ -> !execution.device().equals(Device.CPU)).orElseGet(choice::reason)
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
