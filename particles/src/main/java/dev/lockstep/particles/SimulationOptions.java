package dev.lockstep.particles;

import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Profile;
import dev.lockstep.runtime.host.ExecutionOptions;
import java.util.function.Consumer;

/** Says how a simulation is run. Only the seed affects the result. Each {@code with} method returns a changed copy. */
public final class SimulationOptions {
    /** The defaults: seed 0, the automatic device, all cores, and a struct of arrays. */
    public static final SimulationOptions DEFAULT = new SimulationOptions();

    long seed;
    ExecutionOptions execution = ExecutionOptions.DEFAULT;
    Layout layout = Layout.SOA;
    long plannedSteps = 1000;

    private SimulationOptions() {}

    private SimulationOptions changed(Consumer<SimulationOptions> change) {
        var copy = new SimulationOptions();
        copy.seed = seed;
        copy.execution = execution;
        copy.layout = layout;
        copy.plannedSteps = plannedSteps;
        change.accept(copy);
        return copy;
    }

    /** Sets the seed of all random numbers. A resumed run keeps the seed of its checkpoint. */
    public SimulationOptions withSeed(long seed) {
        return changed(copy -> copy.seed = seed);
    }

    public SimulationOptions withDevice(Device device) {
        return changed(copy -> copy.execution = execution.withDevice(device));
    }

    /** Uses at most this many CPU threads. */
    public SimulationOptions withThreads(int threads) {
        return changed(copy -> copy.execution = execution.withThreads(threads));
    }

    public SimulationOptions withLayout(Layout layout) {
        return changed(copy -> copy.layout = layout);
    }

    /** Says how long the run will be, which helps {@link Device#AUTO} decide whether starting a GPU is worthwhile. */
    public SimulationOptions withPlannedSteps(long steps) {
        return changed(copy -> copy.plannedSteps = steps);
    }

    /** Repeats every step on the scalar reference, and compares at the end of each {@code advance}. */
    public SimulationOptions withVerification(boolean verify) {
        return changed(copy -> copy.execution = execution.withVerification(verify));
    }

    /** Adds the time of each phase to a profile. */
    public SimulationOptions withProfile(Profile profile) {
        return changed(copy -> copy.execution = execution.withProfile(profile));
    }
}
