package dev.lockstep.particles;

import dev.lockstep.particles.format.Relay;
import dev.lockstep.particles.format.Target;
import dev.lockstep.particles.state.Frame;
import dev.lockstep.runtime.Profile;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Writes a run's states to files on a background thread, while stepping continues. It holds at most two states at a
 * time. {@link SimulationRunner} steps a simulation and records it at regular intervals.
 */
public final class Recorder implements AutoCloseable {
    /** The placeholder in a file's name that is replaced by the step number. */
    public static final String STEP = "{step}";

    private final Target target;
    private final Profile profile;
    private final Relay relay;
    private boolean prepared;

    /** The latest state, held back for a pipe whose format can take only the last one. */
    private @Nullable Frame held;

    private Recorder(Target target, Profile profile) {
        this.target = target;
        this.profile = profile;
        this.relay = new Relay(target, profile);
    }

    /**
     * Returns a recorder whose format is chosen by the file's extension: {@code csv}, {@code vtp}, {@code pvd},
     * {@code xyz} or {@code ckpt}. A {@code pvd} file is an index of {@code vtp} files beside it, and an {@code xyz}
     * file holds every state. A resumed simulation continues either. Other files are replaced by each new state, unless
     * {@link #STEP} is in their name.
     *
     * @throws IOException if the format is unknown or the file could not be written
     */
    public static Recorder to(Path file) throws IOException {
        return to(file, new Profile());
    }

    /** Works as {@link #to(Path)} does, and adds the time spent writing and waiting to a profile. */
    public static Recorder to(Path file, Profile profile) throws IOException {
        return new Recorder(new Target(file), profile);
    }

    /** Returns whether the output keeps every state, rather than only the last. */
    public boolean isSeries() {
        return target.isSeries();
    }

    /**
     * Checks that a resumed simulation can continue the file, which it cannot if the file belongs to another run. The
     * first {@link #add} checks this too; call this method to find out earlier.
     */
    public void prepare(Simulation simulation) throws IOException {
        if (!prepared && simulation.resumed()) {
            target.keepEarlierFrames(simulation.scene().dt());
        }
        prepared = true;
    }

    /**
     * Copies the simulation's state and queues it for writing. It waits only until the previous state has been written.
     */
    public void add(Simulation simulation) throws IOException {
        prepare(simulation);
        Frame frame = simulation.snapshot().frame();
        if (target.takesOneState()) {
            if (held != null) {
                held.close();
            }
            held = frame;
        } else {
            profile.run(Profile.Phase.WAITING, () -> relay.hand(frame));
        }
        relay.check();
    }

    /** Waits until every state is written. */
    @Override
    public void close() throws IOException {
        Frame last = held;
        held = null;
        if (last != null) {
            relay.hand(last);
        }
        profile.run(Profile.Phase.WAITING, relay::finish);
        relay.check();
    }
}
