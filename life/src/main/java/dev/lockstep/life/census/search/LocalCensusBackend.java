package dev.lockstep.life.census.search;

import dev.lockstep.life.SoupRange;
import dev.lockstep.life.census.CensusContext;
import dev.lockstep.life.census.LongestLivedSoups;
import dev.lockstep.life.census.SoupCounter;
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
import dev.lockstep.runtime.host.Execution;
import dev.lockstep.runtime.host.Workers;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** This machine's engines for a {@link SoupSearch}, and the choice between them. */
public final class LocalCensusBackend implements CensusBackend {
    /** A thread counts about so many soups while a GPU starts. */
    private static final long SOUPS_WORTH_A_GPU = 10_000;

    private final Settings settings;
    private final Execution execution;
    private final DeviceChoice choice;
    private final CensusContext culture;
    private final CpuCounter cpu;
    private @Nullable GpuCounter gpu;

    public LocalCensusBackend(Settings settings) {
        RuleSpec rule = settings.rule();
        this.settings = settings;
        execution = settings.execution();
        choice = new DeviceChoice(execution.device());
        culture = execution.profile().get(Profile.Phase.COMPILE, () -> CensusContext.of(rule));
        execution.profile().run(Profile.Phase.STARTUP, () -> ExplosionCheck.check(rule, culture));
        cpu = new CpuCounter(culture, execution.threads());
        // The pool has no threads yet, so a failure leaves nothing behind.
        considerAGpu(false);
    }

    private void considerAGpu(boolean worthIt) {
        choice.startGpu(worthIt, this::counterOn).ifPresent(counter -> gpu = counter);
    }

    private GpuCounter counterOn(Device.Gpu card) {
        Gpu opened = execution.profile().get(Profile.Phase.STARTUP, () -> Gpu.get(card.index()));
        return execution.profile().get(Profile.Phase.COMPILE, () -> new GpuCounter(opened, culture, cpu));
    }

    @Override
    public CensusData count(SoupRange range, Monitor monitor, Optional<Consumer<CensusData>> checkpoints) {
        return count(range, 0, monitor, checkpoints);
    }

    /** Counts a part of a census that is known to have its longest-lived soups at {@code leastLifespan} or above. */
    public CensusData count(
            SoupRange range, long leastLifespan, Monitor monitor, Optional<Consumer<CensusData>> checkpoints) {
        // A soup's stride takes a few windows, and it lives for a few hundred strides.
        culture.kernels().expect((double) range.count() * 2000);
        considerAGpu(range.count() >= SOUPS_WORTH_A_GPU * execution.threads());
        var longevity = new LongestLivedSoups(
                range.root(), settings.symmetry(), leastLifespan, culture, new Workers(execution.threads()));
        var haul = new RangeCount(settings.rule(), settings.symmetry(), range, longevity, monitor);
        return execution.profile().get(Profile.Phase.KERNELS, () -> run(haul, checkpoints));
    }

    /** If a GPU that {@code auto} chose fails, the CPU counts the soups that are left. */
    private CensusData run(RangeCount haul, Optional<Consumer<CensusData>> checkpoints) {
        try {
            return haul.run(counter(), checkpoints);
        } catch (UnavailableException e) {
            GpuCounter failed = gpu;
            if (failed == null) {
                throw e;
            }
            choice.giveUpGpu(e);
            gpu = null;
            failed.close();
            return haul.run(counter(), checkpoints);
        }
    }

    private SoupCounter counter() {
        if (!execution.verification()) {
            return gpu == null ? cpu : gpu;
        }
        return gpu == null
                ? new VerifyingCounter(cpu, "the sparse engine", cpu::startPlain)
                : new VerifyingCounter(gpu, "the CPU", (batch, order) -> cpu.start(batch, batch.numbers(), order));
    }

    @Override
    public Device device() {
        return choice.device();
    }

    @Override
    public String reason() {
        String hard = gpu == null
                ? ""
                : String.format(Locale.ROOT, "; the CPU finished %.2f%% of the soups", 100 * gpu.shareLeftToTheCpu());
        return choice.reason()
                + hard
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
