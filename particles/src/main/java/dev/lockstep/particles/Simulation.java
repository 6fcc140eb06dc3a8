package dev.lockstep.particles;

import dev.lockstep.particles.engine.Backstage;
import dev.lockstep.particles.engine.Choice;
import dev.lockstep.particles.engine.Engine;
import dev.lockstep.particles.engine.Fault;
import dev.lockstep.particles.engine.Lookup;
import dev.lockstep.particles.engine.Pace;
import dev.lockstep.particles.format.Checkpoint;
import dev.lockstep.particles.physics.Leg;
import dev.lockstep.particles.physics.Plan;
import dev.lockstep.particles.physics.Population;
import dev.lockstep.particles.physics.Radii;
import dev.lockstep.particles.state.Clock;
import dev.lockstep.particles.state.Columns;
import dev.lockstep.particles.state.Frame;
import dev.lockstep.particles.state.Labels;
import dev.lockstep.particles.state.Placement;
import dev.lockstep.particles.state.Storage;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.Profile;
import dev.lockstep.runtime.Remedy;
import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.runtime.host.Execution;
import dev.lockstep.runtime.host.HostMemory;
import java.io.IOException;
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
    static {
        Backstage.install(new Door());
    }

    private final SimulationOptions options;
    private final Profile profile;
    private final Labels labels;
    private final Pace pace = new Pace();
    private Plan plan;
    private Choice choice;
    private @Nullable Verifier verifier;
    private Clock clock;
    private boolean resumed;
    private long steppingNanos;
    private @Nullable String ended;

    private Simulation(Plan plan, Frame start, Clock clock, SimulationOptions options) {
        this.plan = plan;
        this.options = options;
        this.profile = options.execution.profile();
        this.clock = clock;
        labels = start.labels();
        choice = Choice.of(plan, options.layout, options.plannedSteps, options.execution);
        try {
            verifier = options.execution.verification() ? new Verifier(plan, options.layout) : null;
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
        Frame start = initial.frame();
        Radii.requireOne(scene, start);
        var clock = new Clock(options.seed, 0, start.clock().nextId(), 0);
        return new Simulation(Plan.of(scene, start.columns(), start.count()), start, clock, options);
    }

    /** Resumes a run from a {@code .ckpt} file. It reaches the same bits as a run that was never stopped. */
    public static Simulation resume(Path checkpoint, SimulationOptions options) throws IOException {
        long before = System.nanoTime();
        try (Frame start = Checkpoint.read(checkpoint)) {
            options.execution.profile().add(Profile.Phase.READ, Duration.ofNanos(System.nanoTime() - before));
            var plan = new Plan(start.scene(), start.columns(), start.capacity(), start.substeps());
            var simulation = new Simulation(plan, start, start.clock(), options);
            simulation.resumed = true;
            return simulation;
        }
    }

    private void load(Frame start) {
        if (start.columns().equals(plan.columns())
                && start.storage().placement().layout() == options.layout) {
            load(start.storage(), start.count());
            return;
        }
        try (Storage arranged = start.rearranged(plan.columns(), options.layout, plan.scene())) {
            load(arranged, start.count());
        }
    }

    private void load(Storage storage, int count) {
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
        Require.that(steps >= 0 && steps <= Clock.MAX_STEPS - clock.step(), "steps", "from 0 and below 2^48", steps);
        long first = clock.step();
        while (clock.step() < first + steps && !monitor.cancelled()) {
            makeRoom();
            take(Leg.next(plan, clock, engine().count(), first + steps - clock.step(), pace.budget()));
            monitor.progress((double) (clock.step() - first) / steps);
        }
        Verifier check = verifier;
        if (check != null) {
            profile.run(Profile.Phase.VERIFY, () -> check.compare(engine(), clock.step()));
        }
        return clock.step() == first + steps;
    }

    /**
     * Moves to a larger engine if the next step's births would not fit. A scene that sets a capacity drops them
     * instead.
     */
    private void makeRoom() {
        long needed = engine().count() + plan.births(clock.step());
        if (needed <= plan.capacity() || plan.scene().capacity().isPresent()) {
            return;
        }
        Plan larger = plan.grown(needed);
        try (Snapshot now = snapshot();
                var next = new Simulation(larger, now.frame(), clock, options)) {
            // Swap engines with the temporary simulation, so that closing it frees the smaller engine.
            Choice smaller = choice;
            Verifier follower = verifier;
            plan = larger;
            choice = next.choice;
            verifier = next.verifier;
            next.choice = smaller;
            next.verifier = follower;
        }
    }

    private void take(Leg leg) {
        Require.that(
                leg.end().nextId() <= Columns.MAX_IDS,
                "ids",
                "below 2^48",
                leg.end().nextId());
        long updates = leg.steps() * ((long) engine().count() + leg.born());
        long start = System.nanoTime();
        Engine engine = engine();
        // If the engine throws, it may have stopped in the middle of a step, so the simulation must stay unusable.
        ended = "the simulation has failed";
        Optional<Fault> fault = profile.get(Profile.Phase.KERNELS, () -> engine.advance(leg));
        ended = null;
        steppingNanos += System.nanoTime() - start;
        Verifier check = verifier;
        if (check != null) {
            profile.run(Profile.Phase.VERIFY, () -> check.follow(leg, fault));
        }
        if (fault.isPresent()) {
            var blowUp = new BlowUpException(
                    clock.step() + fault.get().step() + 1,
                    fault.get().id(),
                    fault.get().cause().words());
            ended = blowUp.getMessage();
            throw blowUp;
        }
        clock = leg.end();
        pace.observe(updates, System.nanoTime() - start);
    }

    public Scene scene() {
        return plan.scene();
    }

    /** Returns whether this simulation was resumed from a checkpoint. */
    boolean resumed() {
        return resumed;
    }

    public long seed() {
        return clock.seed();
    }

    /** Returns how many steps have been taken, including those before a checkpoint. */
    public long steps() {
        return clock.step();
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
        return clock.dropped();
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
        return choice.device();
    }

    /** Returns the reason why that device was chosen. */
    public String reason() {
        return choice.reason();
    }

    /** Returns the wall-clock time that this object has spent stepping. */
    public Duration steppingTime() {
        return Duration.ofNanos(steppingNanos);
    }

    /** Returns the living particle with the given id. To read many particles, take a {@link #snapshot} instead. */
    public Optional<Particle> particle(long id) {
        return new Lookup(engine(), plan.columns()).get(id);
    }

    /**
     * Overwrites the living particle that has the same id as the given one. Attributes that the given particle lacks
     * keep their values.
     *
     * @throws SceneException if no living particle has that id, or the given one has an attribute that the scene
     *     lacks
     */
    public void set(Particle particle) {
        new Lookup(engine(), plan.columns()).set(particle);
        if (verifier != null) {
            new Lookup(verifier.reference(), plan.columns()).set(particle);
        }
    }

    /** Copies the state to host memory. The caller must close the snapshot. */
    public Snapshot snapshot() {
        return profile.get(Profile.Phase.DOWNLOAD, () -> {
            int count = engine().count();
            var storage = new Storage(new Placement(plan.columns(), options.layout, count));
            engine().save(storage);
            return new Snapshot(
                    new Frame(storage, count, plan.scene(), clock, plan.capacity(), plan.substeps(), labels));
        });
    }

    /**
     * Checks that host memory can hold {@code copies} snapshots at any point during the next {@code steps} steps, so
     * that a long run does not end with a state that cannot be saved.
     *
     * @throws UnavailableException if it cannot
     */
    public void requireRoomForSnapshots(int copies, long steps) {
        int most = (int) Math.min(plan.capacity(), engine().count() + Population.births(plan.scene(), steps));
        long bytes = (long) ((double) copies * new Placement(plan.columns(), options.layout, most).bytes());
        long free = HostMemory.free();
        if (bytes > free) {
            throw new UnavailableException(
                    "saving " + most + " particles needs another " + HostMemory.describe(bytes)
                            + " of host memory, but only " + HostMemory.describe(free)
                            + " is free",
                    new UnavailableException.Shortage(bytes, free),
                    null,
                    Remedy.USE_FEWER_PARTICLES,
                    Remedy.SKIP_SAVING);
        }
    }

    private Engine engine() {
        if (ended != null) {
            throw new IllegalStateException(ended);
        }
        return choice.engine();
    }

    @Override
    public void close() {
        ended = "the simulation is closed";
        choice.engine().close();
        if (verifier != null) {
            verifier.reference().close();
        }
    }

    private static final class Door extends Backstage {
        @Override
        public Engine engine(Simulation simulation) {
            return simulation.engine();
        }

        @Override
        public Columns columns(Simulation simulation) {
            return simulation.plan.columns();
        }

        @Override
        public Frame frame(Snapshot snapshot) {
            return snapshot.frame();
        }

        @Override
        public Pace pace(Simulation simulation) {
            return simulation.pace;
        }

        @Override
        public SimulationOptions options(Simulation simulation) {
            return simulation.options;
        }

        @Override
        public Execution execution(Simulation simulation) {
            return simulation.options.execution;
        }

        @Override
        public long plannedSteps(Simulation simulation) {
            return simulation.options.plannedSteps;
        }

        @Override
        public Simulation copy(Simulation simulation, SimulationOptions options) {
            try (Snapshot now = simulation.snapshot()) {
                return new Simulation(simulation.plan, now.frame(), simulation.clock, options);
            }
        }
    }
}
