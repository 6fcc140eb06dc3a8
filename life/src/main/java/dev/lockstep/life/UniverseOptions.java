package dev.lockstep.life;

import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.MismatchException;
import dev.lockstep.runtime.Profile;
import dev.lockstep.runtime.host.Execution;
import java.util.function.Consumer;

/** How a {@link Universe} is run. None of it changes a result. Each {@code with} method returns new options. */
public final class UniverseOptions {
    /** Any engine, any device, all cores, and all the memory that is free. */
    public static final UniverseOptions DEFAULT = new UniverseOptions(new Settings());

    /** Changed only before it is given to the constructor, whose final field then publishes it safely. */
    static final class Settings {
        Engine engine = Engine.AUTO;
        Execution execution = Execution.DEFAULT;
        long memory = Long.MAX_VALUE;
        long gpuMemory = Long.MAX_VALUE;
        long plannedGenerations;
        boolean plannedSnapshot;
        boolean watched;
    }

    final Settings settings;

    private UniverseOptions(Settings settings) {
        this.settings = settings;
    }

    public UniverseOptions withEngine(Engine engine) {
        return with(next -> next.engine = engine);
    }

    public UniverseOptions withDevice(Device device) {
        return with(next -> next.execution = next.execution.withDevice(device));
    }

    /** Uses at most this many CPU threads. */
    public UniverseOptions withThreads(int threads) {
        return with(next -> next.execution = next.execution.withThreads(threads));
    }

    /**
     * Caps the host memory of an engine, beside which a snapshot takes its own. A board that needs more is refused,
     * HashLife collects garbage, and a pattern that outgrows the cap stops at a whole generation.
     */
    public UniverseOptions withMemory(long bytes) {
        requireNotNegative(bytes, "memory");
        return with(next -> next.memory = bytes);
    }

    /** Caps the GPU memory. A board that needs more streams through the GPU in bands. */
    public UniverseOptions withGpuMemory(long bytes) {
        requireNotNegative(bytes, "GPU memory");
        return with(next -> next.gpuMemory = bytes);
    }

    /**
     * Says how far the universe will be advanced in all, so that a long run starts on the fastest engine and device. Without
     * this it starts on the CPU, and moves once enough has been asked of it.
     */
    public UniverseOptions withPlannedGenerations(long generations) {
        requireNotNegative(generations, "planned generations");
        return with(next -> next.plannedGenerations = generations);
    }

    /** Says that a snapshot will be taken, so that a soup with no room for one is refused before it is run. */
    public UniverseOptions withPlannedSnapshot(boolean planned) {
        return with(next -> next.plannedSnapshot = planned);
    }

    /**
     * Has an independent engine repeat every step, and {@link Universe#advance} throw {@link MismatchException} if
     * the two differ. The universe then keeps to its first engine. That can take far longer than the run itself.
     */
    public UniverseOptions withVerification(boolean verify) {
        return with(next -> next.execution = next.execution.withVerification(verify));
    }

    /** Adds the universe's time to a profile. */
    public UniverseOptions withProfile(Profile profile) {
        return with(next -> next.execution = next.execution.withProfile(profile));
    }

    UniverseOptions watched() {
        return with(next -> next.watched = true);
    }

    private UniverseOptions with(Consumer<Settings> change) {
        var next = new Settings();
        next.engine = settings.engine;
        next.execution = settings.execution;
        next.memory = settings.memory;
        next.gpuMemory = settings.gpuMemory;
        next.plannedGenerations = settings.plannedGenerations;
        next.plannedSnapshot = settings.plannedSnapshot;
        next.watched = settings.watched;
        change.accept(next);
        return new UniverseOptions(next);
    }

    private static void requireNotNegative(long value, String what) {
        if (value < 0) {
            throw new IllegalArgumentException(what + " must be at least 0, not " + value);
        }
    }
}
