package dev.lockstep.particles;

import dev.lockstep.io.OutputFile;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.Profile;
import dev.lockstep.runtime.UnavailableException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Steps a simulation, and saves its states at regular intervals and at the end. A runner serves one run.
 *
 * {@snippet :
 * try (var runner = SimulationRunner.of(Path.of("fountain.pvd"), 10);
 *         var simulation = Simulation.of(Scene.builtIn("fountain"))) {
 *     runner.run(simulation, 600, Monitor.NONE);
 * }
 * }
 *
 * <p>The file's name chooses the format, as in {@link Recorder#to(Path)}. With an interval, a series starts with the first
 * state, and a single {@code .vtp} file gets the last state, with a {@code .pvd} series of all the states beside it.
 *
 * <p>To do something between the phases of a run, call {@link #start}, {@link #advance} and {@link #finish} in place of
 * {@link #run}.
 */
public final class SimulationRunner implements AutoCloseable {
    /** The last recorder gets every state. If there is one before it, that gets only the final state. */
    private final List<Recorder> recorders = new ArrayList<>();

    private final long interval;

    /** The step that the last recorder got most recently. A cancelled run may not have got beyond it. */
    private long savedStep = -1;

    /** Whether the last {@link #advance} ended at a multiple of the interval, which is saved if the run goes on. */
    private boolean endedAtInterval;

    private boolean finished;

    private SimulationRunner(long interval) {
        this.interval = interval;
    }

    /**
     * Returns a runner that saves to a file. Create it before the simulation, so that a bad name fails at once.
     *
     * @param interval saves at every step that is a multiple of this, or only at the end if it is 0
     * @throws IOException if the format is unknown or the file cannot be written
     */
    public static SimulationRunner of(Path file, long interval) throws IOException {
        return of(file, interval, new Profile());
    }

    /**
     * Works as {@link #of(Path, long)} does, and adds the time spent writing and waiting to a profile.
     *
     * @param file the output, or null to pause at each interval without saving anything
     */
    public static SimulationRunner of(@Nullable Path file, long interval, Profile profile) throws IOException {
        if (interval < 0) {
            throw new IllegalArgumentException("the interval must be 0 or more, not " + interval);
        }
        var runner = new SimulationRunner(interval);
        try {
            if (file != null) {
                runner.addRecorders(file, profile);
            }
            return runner;
        } catch (IOException e) {
            runner.close();
            throw e;
        }
    }

    private void addRecorders(Path file, Profile profile) throws IOException {
        String name = String.valueOf(file.getFileName());
        recorders.add(Recorder.to(file, profile));
        if (interval > 0 && OutputFile.extension(file).equals("vtp") && !name.contains(Recorder.STEP)) {
            recorders.add(Recorder.to(file.resolveSibling(name.replaceFirst("(?i)\\.vtp(\\.gz)?$", ".pvd")), profile));
        }
    }

    /**
     * Takes steps and saves the states. If the monitor cancels, the last whole step is saved.
     *
     * @return whether it took all the steps
     */
    public boolean run(Simulation simulation, long steps, Monitor monitor) throws IOException {
        start(simulation, steps);
        boolean completed = advance(simulation, steps, monitor, () -> {});
        finish(simulation);
        return completed;
    }

    /**
     * Checks that the states of a run of this length can be saved, and saves the first state of a series.
     *
     * @throws IOException if the simulation was resumed, and the file holds a series of another run
     * @throws UnavailableException if host memory could not hold the copies of the state that are being written
     */
    public void start(Simulation simulation, long steps) throws IOException {
        requireUnfinished();
        if (recorders.isEmpty()) {
            return;
        }
        boolean severalStates = interval > 0 && steps > 0;
        simulation.requireRoomForSnapshots(severalStates ? 2 : 1, steps);
        for (Recorder recorder : recorders) {
            recorder.prepare(simulation);
        }
        if (severalStates && recorders.getLast().isSeries()) {
            save(simulation);
        }
    }

    /**
     * Takes steps, and saves the state at each multiple of the interval that comes before the end. If the end is
     * such a multiple, the next call or {@link #finish} saves it.
     *
     * @param atInterval runs at each of those steps, after the state has been queued for writing
     * @return whether it took all the steps, which it does unless the monitor cancels
     * @throws UnavailableException if the run outgrows the memory. The last whole step is saved first, if possible.
     */
    public boolean advance(Simulation simulation, long steps, Monitor monitor, Runnable atInterval) throws IOException {
        requireUnfinished();
        if (endedAtInterval && steps > 0) {
            endedAtInterval = false;
            save(simulation);
            atInterval.run();
        }
        long first = simulation.steps();
        long left = steps;
        while (true) {
            long next = interval == 0 ? left : Math.min(left, interval - simulation.steps() % interval);
            try {
                simulation.advance(next, monitor.forPart(steps - left, next, steps));
            } catch (UnavailableException outOfMemory) {
                finishAfter(outOfMemory, simulation);
                throw outOfMemory;
            }
            left -= next;
            if (left == 0 || monitor.cancelled()) {
                endedAtInterval |= interval > 0 && simulation.steps() > first && simulation.steps() % interval == 0;
                return simulation.steps() - first == steps;
            }
            save(simulation);
            atInterval.run();
        }
    }

    /** Saves the final state, and waits until every file is written. */
    public void finish(Simulation simulation) throws IOException {
        requireUnfinished();
        finished = true;
        // Finish one recorder before starting the next, so that no third copy of the state is made.
        while (!recorders.isEmpty()) {
            try (Recorder recorder = recorders.removeLast()) {
                if (simulation.steps() != savedStep) {
                    recorder.add(simulation);
                }
                savedStep = -1;
            }
        }
    }

    private void requireUnfinished() {
        if (finished) {
            throw new IllegalStateException("a runner serves one run, and this one is finished or closed");
        }
    }

    private void finishAfter(UnavailableException cause, Simulation simulation) {
        try {
            finish(simulation);
        } catch (IOException | RuntimeException e) {
            cause.addSuppressed(e);
        }
    }

    private void save(Simulation simulation) throws IOException {
        if (!recorders.isEmpty()) {
            recorders.getLast().add(simulation);
            savedStep = simulation.steps();
        }
    }

    /** Waits for the states that are already queued. It does not save the final state: {@link #finish} does. */
    @Override
    public void close() throws IOException {
        finished = true;
        while (!recorders.isEmpty()) {
            recorders.removeLast().close();
        }
    }
}
