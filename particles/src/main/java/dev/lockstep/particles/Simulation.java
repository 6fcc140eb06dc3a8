package dev.lockstep.particles;

import dev.lockstep.particles.draw.DrawSettings;
import dev.lockstep.particles.draw.ParticleCanvas;
import dev.lockstep.particles.engine.BatchSizer;
import dev.lockstep.particles.engine.ParticleAccess;
import dev.lockstep.particles.engine.ParticleEngine;
import dev.lockstep.particles.engine.StepFailure;
import dev.lockstep.particles.engine.auto.SelectedEngine;
import dev.lockstep.particles.format.CheckpointFile;
import dev.lockstep.particles.plan.RadiusCheck;
import dev.lockstep.particles.plan.SimulationPlan;
import dev.lockstep.particles.plan.StepBatch;
import dev.lockstep.particles.scene.PopulationEstimate;
import dev.lockstep.particles.state.Labels;
import dev.lockstep.particles.state.ParticleColumns;
import dev.lockstep.particles.state.ParticleStorage;
import dev.lockstep.particles.state.RunCounters;
import dev.lockstep.particles.state.RunState;
import dev.lockstep.particles.state.StorageMap;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.Profile;
import dev.lockstep.runtime.Remedy;
import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.runtime.host.HostMemory;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Steps a scene's particles on one device. Only one thread may use a simulation at a time.
 *
 * {@snippet :
 * try (var simulation = Simulation.of(Scene.builtIn("fountain"))) {
 *     simulation.advance(500);
 *     try (var snapshot = simulation.snapshot()) {
 *         snapshot.particles().getFirst().position();
 *     }
 * }
 * }
 *
 * <p>Making one throws a {@link SceneException} if the parts of the scene do not go together, and an {@link
 * UnavailableException} if the device or the memory cannot be had.
 */
public final class Simulation implements AutoCloseable {
    private final Scene scene;
    private final SimulationOptions options;
    private final Profile profile;
    private final Labels labels;
    private final BatchSizer batchSizer = new BatchSizer();
    private SimulationPlan plan;
    private SelectedEngine selected;
    private @Nullable ParticleVerifier verifier;
    private RunCounters counters;
    private boolean resumed;
    private long steppingNanos;
    private @Nullable String unusableReason;

    private Simulation(
            Scene scene, SimulationPlan plan, RunState start, RunCounters counters, SimulationOptions options) {
        this.scene = scene;
        this.plan = plan;
        this.options = options;
        this.profile = options.execution.profile();
        this.counters = counters;
        labels = start.labels();
        selected = SelectedEngine.of(plan, options.layout, options.plannedSteps, options.execution);
        try {
            verifier = options.execution.verification() ? new ParticleVerifier(plan, options.layout) : null;
            profile.run(Profile.Phase.UPLOAD, () -> load(start));
        } catch (RuntimeException | Error e) {
            close();
            throw e;
        }
    }

    /** Creates a simulation with the default options. */
    public static Simulation of(Scene scene) {
        return of(scene, SimulationOptions.DEFAULT);
    }

    /** Creates a simulation that starts empty, and has only the particles that the scene emits. */
    public static Simulation of(Scene scene, SimulationOptions options) {
        try (var none = Snapshot.of(List.of())) {
            return of(scene, none, options);
        }
    }

    /**
     * Creates a simulation that starts at step 0 with a copy of the given particles. Emitted particles get ids above
     * theirs.
     */
    public static Simulation of(Scene scene, Snapshot initial, SimulationOptions options) {
        return atStep(0, scene, initial, options);
    }

    /** Creates a simulation whose emitters act as if some steps had already been taken. */
    static Simulation atStep(long step, Scene scene, Snapshot initial, SimulationOptions options) {
        RunState start = initial.state();
        RadiusCheck.requireUniformRadius(scene.spec(), start);
        var counters = new RunCounters(options.seed, step, start.counters().nextId(), 0);
        return new Simulation(
                scene, SimulationPlan.of(scene.spec(), start.columns(), start.count()), start, counters, options);
    }

    /** Resumes a run from a {@code .ckpt} file. It reaches the same bits as a run that was never stopped. */
    public static Simulation resume(Path checkpoint, SimulationOptions options) throws IOException {
        try (RunState start = readCheckpoint(checkpoint, options)) {
            return resume(start, options);
        }
    }

    /** Reads a checkpoint, and adds the time that this takes to the options' profile. */
    static RunState readCheckpoint(Path checkpoint, SimulationOptions options) throws IOException {
        long before = System.nanoTime();
        RunState state = CheckpointFile.read(checkpoint);
        options.execution.profile().add(Profile.Phase.READ, Duration.ofNanos(System.nanoTime() - before));
        return state;
    }

    /** Resumes a run from a copy of a checkpoint's state. */
    static Simulation resume(RunState start, SimulationOptions options) {
        var plan = new SimulationPlan(start.scene(), start.columns(), start.capacity(), start.substeps());
        var simulation = new Simulation(new Scene(start.scene()), plan, start, start.counters(), options);
        simulation.resumed = true;
        return simulation;
    }

    private void load(RunState start) {
        if (start.columns().equals(plan.columns())
                && start.storage().storageMap().layout() == options.layout) {
            load(start.storage(), start.count());
            return;
        }
        try (ParticleStorage arranged = start.rearranged(plan.columns(), options.layout, plan.scene())) {
            load(arranged, start.count());
        }
    }

    private void load(ParticleStorage storage, int count) {
        engine().load(storage, count);
        if (verifier != null) {
            verifier.reference().load(storage, count);
        }
    }

    /** Takes steps, as {@link #advance(long, Monitor)} does. */
    public void advance(long steps) {
        advance(steps, Monitor.NONE);
    }

    /**
     * Takes steps, or stops after a whole step if the monitor cancels. Taking many steps in one call is much faster
     * than taking them one by one, and gives the same bits.
     *
     * @return whether it took them all
     * @throws BlowUpException if a number gets out of range. The particles are then lost.
     * @throws UnavailableException if a scene with no capacity outgrows the memory. The particles are then as they were.
     * @throws dev.lockstep.runtime.MismatchException if the options ask for verification, and it fails
     */
    public boolean advance(long steps, Monitor monitor) {
        SceneChecks.that(
                steps >= 0 && steps <= RunCounters.MAX_STEPS - counters.step(),
                "steps",
                "from 0 and below 2^48",
                steps);
        long first = counters.step();
        while (counters.step() < first + steps && !monitor.cancelled()) {
            makeRoom();
            runBatch(StepBatch.next(
                    plan, counters, engine().count(), first + steps - counters.step(), batchSizer.budget()));
            monitor.progress((double) (counters.step() - first) / steps);
        }
        ParticleVerifier check = verifier;
        if (check != null) {
            profile.run(Profile.Phase.VERIFY, () -> check.compare(engine(), counters.step()));
        }
        return counters.step() == first + steps;
    }

    /**
     * Moves to a larger engine if the next step's births would not fit. A scene that sets a capacity drops them
     * instead.
     */
    private void makeRoom() {
        long needed = engine().count() + plan.births(counters.step());
        if (needed <= plan.capacity() || plan.scene().capacity().isPresent()) {
            return;
        }
        SimulationPlan larger = plan.grown(needed);
        try (Snapshot now = snapshot();
                var next = new Simulation(scene, larger, now.state(), counters, options)) {
            // Swap engines with the temporary simulation, so that closing it frees the smaller engine.
            SelectedEngine smaller = selected;
            ParticleVerifier smallerVerifier = verifier;
            plan = larger;
            selected = next.selected;
            verifier = next.verifier;
            next.selected = smaller;
            next.verifier = smallerVerifier;
        }
    }

    private void runBatch(StepBatch batch) {
        SceneChecks.that(
                batch.end().nextId() <= Particle.MAX_IDS,
                "ids",
                "below 2^48",
                batch.end().nextId());
        long updates = batch.steps() * ((long) engine().count() + batch.born());
        long start = System.nanoTime();
        ParticleEngine engine = engine();
        // If the engine throws, it may have stopped in the middle of a step, so the simulation must stay unusable.
        unusableReason = "the simulation has failed";
        Optional<StepFailure> failure = profile.get(Profile.Phase.KERNELS, () -> engine.advance(batch));
        unusableReason = null;
        steppingNanos += System.nanoTime() - start;
        ParticleVerifier check = verifier;
        if (check != null) {
            profile.run(Profile.Phase.VERIFY, () -> check.replay(batch, failure));
        }
        if (failure.isPresent()) {
            var blowUp = new BlowUpException(
                    counters.step() + failure.get().step() + 1,
                    failure.get().id(),
                    failure.get().cause().description());
            unusableReason = blowUp.getMessage();
            throw blowUp;
        }
        counters = batch.end();
        batchSizer.observe(updates, System.nanoTime() - start);
    }

    public Scene scene() {
        return scene;
    }

    /** Returns whether this simulation was resumed from a checkpoint. */
    boolean resumed() {
        return resumed;
    }

    public long seed() {
        return counters.seed();
    }

    /** Returns how many steps have been taken, including those before a checkpoint. */
    public long steps() {
        return counters.step();
    }

    /** Returns the simulated seconds. They are computed in decimal, so three steps of 0.1 make exactly 0.3. */
    public BigDecimal time() {
        return BigDecimal.valueOf(scene.dt())
                .multiply(BigDecimal.valueOf(steps()))
                .stripTrailingZeros();
    }

    /** Returns the number of living particles. */
    public long alive() {
        return engine().count();
    }

    /** Returns how many particles there is room for. This grows as needed, unless the scene sets a capacity. */
    public long capacity() {
        return plan.capacity();
    }

    /** Returns how many births have been dropped because the capacity was reached. */
    public long dropped() {
        return counters.dropped();
    }

    /** Returns a hash of every particle's id and bits, which is the same on all devices and in all layouts. */
    public long digest() {
        return profile.get(Profile.Phase.KERNELS, engine()::digest);
    }

    /** Returns the bytes of memory that the particles and their collision grid take on the device. */
    public long bytes() {
        return plan.bytes(options.layout);
    }

    /** Returns the device that runs the simulation, which is never {@link Device#AUTO}. */
    public Device device() {
        return selected.device();
    }

    /** Returns the reason why that device was chosen. */
    public String reason() {
        return selected.reason();
    }

    /** Returns the wall-clock time that this object has spent stepping. */
    public Duration steppingTime() {
        return Duration.ofNanos(steppingNanos);
    }

    /** Returns the living particle with the given id. To read many particles, take a {@link #snapshot} instead. */
    public Optional<Particle> particle(long id) {
        return new ParticleAccess(engine(), plan.columns()).get(id);
    }

    /**
     * Overwrites the living particle that has the same id as the given one. Attributes that the given particle lacks
     * keep their values.
     *
     * @throws SceneException if no living particle has that id, or the given one has an attribute that the scene
     *     lacks
     */
    public void set(Particle particle) {
        new ParticleAccess(engine(), plan.columns()).set(particle);
        if (verifier != null) {
            new ParticleAccess(verifier.reference(), plan.columns()).set(particle);
        }
    }

    /** Copies the state to host memory. The caller must close the snapshot. */
    public Snapshot snapshot() {
        return profile.get(Profile.Phase.DOWNLOAD, () -> {
            int count = engine().count();
            var storage = new ParticleStorage(new StorageMap(plan.columns(), options.layout, count));
            engine().save(storage);
            return new Snapshot(
                    new RunState(storage, count, plan.scene(), counters, plan.capacity(), plan.substeps(), labels));
        });
    }

    /**
     * Checks that host memory can hold {@code copies} snapshots at any point during the next {@code steps} steps, so
     * that a long run does not end with a state that cannot be saved.
     *
     * @throws UnavailableException if it cannot
     */
    public void requireRoomForSnapshots(int copies, long steps) {
        int maxCount =
                (int) Math.min(plan.capacity(), engine().count() + PopulationEstimate.births(plan.scene(), steps));
        long bytes = (long) ((double) copies * new StorageMap(plan.columns(), options.layout, maxCount).bytes());
        long free = HostMemory.free();
        if (bytes > free) {
            throw new UnavailableException(
                    "saving " + maxCount + " particles needs another " + HostMemory.describe(bytes)
                            + " of host memory, but only " + HostMemory.describe(free)
                            + " is free",
                    new UnavailableException.Shortage(bytes, free),
                    null,
                    Remedy.USE_FEWER_PARTICLES,
                    Remedy.SKIP_SAVING);
        }
    }

    /** Returns a new simulation that continues from this one's state with other options, to the same bits. */
    Simulation copy(SimulationOptions newOptions) {
        try (Snapshot now = snapshot()) {
            return new Simulation(scene, plan, now.state(), counters, newOptions);
        }
    }

    SimulationOptions options() {
        return options;
    }

    ParticleColumns columns() {
        return plan.columns();
    }

    /** Sets how long a batch of steps should take, which is how soon a cancelled advance stops. */
    void setBatchNanos(long nanos) {
        batchSizer.setTargetNanos(nanos);
    }

    /** Returns up to {@code maxCount} particles from across the whole range of ids, with new ids that count from 0. */
    List<Particle> sample(int maxCount) {
        return new ParticleAccess(engine(), plan.columns()).sample(maxCount);
    }

    /** Draws the particles on the device that holds them. */
    MemorySegment draw(DrawSettings settings, ParticleCanvas canvas) {
        return engine().draw(settings, canvas);
    }

    private ParticleEngine engine() {
        if (unusableReason != null) {
            throw new IllegalStateException(unusableReason);
        }
        return selected.engine();
    }

    @Override
    public void close() {
        unusableReason = "the simulation is closed";
        selected.engine().close();
        if (verifier != null) {
            verifier.reference().close();
        }
    }
}
