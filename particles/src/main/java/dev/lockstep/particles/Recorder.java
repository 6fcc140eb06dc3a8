package dev.lockstep.particles;

import dev.lockstep.particles.format.BackgroundWriter;
import dev.lockstep.particles.format.StateOutput;
import dev.lockstep.particles.state.RunState;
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
    public static final String STEP = StateOutput.STEP;

    private final StateOutput output;
    private final Profile profile;
    private final BackgroundWriter writer;
    private boolean prepared;

    /** The latest state, held back for a pipe whose format can take only the last one. */
    private @Nullable RunState held;

    private Recorder(StateOutput output, Profile profile) {
        this.output = output;
        this.profile = profile;
        this.writer = new BackgroundWriter(output, profile);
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
        return new Recorder(new StateOutput(file), profile);
    }

    /** Returns whether the output keeps every state, rather than only the last. */
    public boolean isSeries() {
        return output.isSeries();
    }

    /**
     * Checks that a resumed simulation can continue the file, which it cannot if the file belongs to another run. The
     * first {@link #add} checks this too; call this method to find out earlier.
     */
    public void prepare(Simulation simulation) throws IOException {
        if (!prepared && simulation.resumed()) {
            output.keepEarlierFrames(simulation.scene().dt());
        }
        prepared = true;
    }

    /**
     * Copies the simulation's state and queues it for writing. It waits only until the previous state has been written.
     */
    public void add(Simulation simulation) throws IOException {
        prepare(simulation);
        RunState state = simulation.snapshot().state();
        if (output.holdsOnlyOneState()) {
            if (held != null) {
                held.close();
            }
            held = state;
        } else {
            profile.run(Profile.Phase.WAITING, () -> writer.submit(state));
        }
        writer.check();
    }

    /** Waits until every state is written. */
    @Override
    public void close() throws IOException {
        RunState last = held;
        held = null;
        if (last != null) {
            writer.submit(last);
        }
        profile.run(Profile.Phase.WAITING, writer::finish);
        writer.check();
    }
}
