package dev.lockstep.particles.engine;

import dev.lockstep.particles.Simulation;
import dev.lockstep.particles.SimulationOptions;
import dev.lockstep.particles.Snapshot;
import dev.lockstep.particles.state.Columns;
import dev.lockstep.particles.state.Frame;
import dev.lockstep.runtime.host.Execution;
import java.lang.invoke.MethodHandles;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Lets this module's other packages into a {@link Simulation}, without exporting more. */
public abstract class Backstage {
    private static @Nullable Backstage door;

    /** {@link Simulation} calls this as it is initialised. */
    public static void install(Backstage installed) {
        door = installed;
    }

    public static Backstage get() {
        try {
            MethodHandles.lookup().ensureInitialized(Simulation.class);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
        return Objects.requireNonNull(door);
    }

    public abstract Engine engine(Simulation simulation);

    public abstract Columns columns(Simulation simulation);

    public abstract Frame frame(Snapshot snapshot);

    public abstract Pace pace(Simulation simulation);

    public abstract SimulationOptions options(Simulation simulation);

    public abstract Execution execution(Simulation simulation);

    public abstract long plannedSteps(Simulation simulation);

    /** Another simulation that goes on from where one is, to the same bits. */
    public abstract Simulation copy(Simulation simulation, SimulationOptions options);
}
