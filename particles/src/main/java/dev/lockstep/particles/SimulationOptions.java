package dev.lockstep.particles;

import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Profile;
import java.util.function.Consumer;

/** How a simulation is run. Only the seed changes a result. Each {@code with} method returns a changed copy. */
public final class SimulationOptions {
    /** Seed 0, the automatic device, all cores, and a struct of arrays. */
    public static final SimulationOptions DEFAULT = new SimulationOptions();

    private long seed;
    private Device device = Device.AUTO;
    private int threads = Runtime.getRuntime().availableProcessors();
    private Layout layout = Layout.SOA;
    private long plannedSteps = 1000;
    private boolean verify;
    private Profile profile = new Profile();

    private SimulationOptions() {}

    private SimulationOptions changed(Consumer<SimulationOptions> change) {
        var copy = new SimulationOptions();
        copy.seed = seed;
        copy.device = device;
        copy.threads = threads;
        copy.layout = layout;
        copy.plannedSteps = plannedSteps;
        copy.verify = verify;
        copy.profile = profile;
        change.accept(copy);
        return copy;
    }

    /** Sets the key of all random numbers. A resumed run keeps its own. */
    public SimulationOptions withSeed(long key) {
        return changed(copy -> copy.seed = key);
    }

    public SimulationOptions withDevice(Device where) {
        return changed(copy -> copy.device = where);
    }

    public SimulationOptions withThreads(int count) {
        Require.that(count > 0, "threads", "above 0", count);
        return changed(copy -> copy.threads = count);
    }

    public SimulationOptions withLayout(Layout order) {
        return changed(copy -> copy.layout = order);
    }

    /** Tells {@link Device#AUTO} how long the run will be. */
    public SimulationOptions withPlannedSteps(long steps) {
        return changed(copy -> copy.plannedSteps = steps);
    }

    /** Repeats every step on the scalar reference, and compares at the end of each {@code advance}. */
    public SimulationOptions withVerify(boolean on) {
        return changed(copy -> copy.verify = on);
    }

    /** Books the time of each phase in this profile. */
    public SimulationOptions withProfile(Profile book) {
        return changed(copy -> copy.profile = book);
    }

    public long seed() {
        return seed;
    }

    public Device device() {
        return device;
    }

    public int threads() {
        return threads;
    }

    public Layout layout() {
        return layout;
    }

    public long plannedSteps() {
        return plannedSteps;
    }

    public boolean verify() {
        return verify;
    }

    public Profile profile() {
        return profile;
    }
}
